// Generates the API reference, and fails on a broken link or an unknown tag.
import { Application } from 'typedoc'
import { packages } from './workspace'

const OUTPUT = 'out/api'

const entries = packages.flatMap((each) => each.entries)
const app = await Application.bootstrap({
  name: 'vs',
  entryPoints: entries.map(({ source }) => source),
  readme: 'none',
  disableSources: true,
  skipErrorChecking: true,
  validation: { notExported: false },
  logLevel: 'Warn',
})
const project = await app.convert()
if (project) {
  // TypeDoc names a module after its path; readers know it by what they import.
  for (const module of project.children ?? []) {
    const file = project.getSymbolIdFromReflection(module)?.fileName
    module.name = entries.find(({ source }) => file?.endsWith(source))?.specifier ?? module.name
  }
  app.validate(project)
  await app.generateDocs(project, OUTPUT)
}
if (!project || app.logger.hasErrors() || app.logger.hasWarnings()) process.exit(1)
console.log(`The API reference is in ${OUTPUT}/index.html.`)
