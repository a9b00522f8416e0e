/** What an Executor needs whose jobs leave the calling thread. It may change in any release. */
export { PLUGIN_EXPORTS } from './plugins/catalog'
export { canTravel, replaceWithSpecs, reviveSpecs } from './plugins/spec'
export { contentHash } from './run/content-hash'
export {
  describeJob,
  type JobOutcome,
  mapTypedArrays,
  type PackedJob,
  packError,
  packJob,
  serveJob,
  trimViews,
  unpackArgs,
  unpackOutcome,
} from './run/remote'
