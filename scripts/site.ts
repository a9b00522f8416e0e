// Builds the manual, the API reference and the playground as one static site.
// A broken link or an unknown tag fails it.
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import {
  Application,
  Converter,
  JSX,
  MinimalSourceFile,
  normalizePath,
  type ProjectReflection,
} from 'typedoc'
import { buildSite } from '../examples/playground/site/build'
import { packages, pages } from './workspace'

const OUTPUT = resolve('out/site')
/** Folders whose README is a page of its own. */
const GUIDES = ['examples', 'examples/plugin', 'examples/benchmarks', 'packages/cli']

const [home, ...others] = pages
const homeText = readFileSync(home, 'utf8')
/** The manual follows the README's table of pages, which holds its last link to each. */
const placeOf = (page: string) => homeText.lastIndexOf(page) + 1 || homeText.length
const manual = others.toSorted((a, b) => placeOf(a) - placeOf(b))
const entries = packages.flatMap(({ entries, name, folder }) =>
  entries.map((entry) => ({ ...entry, folder: entry.specifier === name && folder })),
)
const app = await Application.bootstrap({
  name: 'vs',
  entryPoints: entries.map(({ source }) => source),
  readme: home,
  projectDocuments: [...manual, ...GUIDES.map((folder) => `${folder}/README.md`)],
  customCss: 'scripts/site.css',
  sortEntryPoints: false,
  headings: { readme: false, document: false },
  highlightLanguages: ['bash', 'console', 'javascript', 'json', 'python', 'r', 'typescript'],
  disableSources: true,
  skipErrorChecking: true,
  validation: { notExported: false },
  logLevel: 'Warn',
})

const pathOf = (...parts: string[]) => normalizePath(resolve(...parts))

/** TypeDoc names things after their paths. Readers know a module by its import, a page by its title. */
function introduce(project: ProjectReflection): void {
  const { files } = project
  for (const module of project.children ?? []) {
    const file = project.getSymbolIdFromReflection(module)?.fileName
    const entry = entries.find(({ source }) => file?.endsWith(source))
    module.name = entry?.specifier ?? module.name
    if (!entry?.folder) continue
    const readme = pathOf(entry.folder, 'README.md')
    const source = new MinimalSourceFile(readFileSync(readme, 'utf8').replace(/^# .*/, ''), readme)
    module.readme = app.converter.parseRawComment(source, files).content
    for (const path of [readme, pathOf(entry.folder)]) files.registerReflectionPath(path, module)
  }
  for (const page of project.documents ?? []) {
    const text = page.content.map((part) => part.text).join('')
    page.name = /^# (.*)/.exec(text.replaceAll('`', ''))?.[1] ?? page.name
    const folder = GUIDES.find(
      (each) => files.getReflectionPath(page) === pathOf(each, 'README.md'),
    )
    if (folder) files.registerReflectionPath(pathOf(folder), page)
  }
}

app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => introduce(project))
app.renderer.hooks.on('sidebar.begin', (context) => {
  const href = context.relativeURL('playground/index.html')
  return JSX.createElement('p', null, JSX.createElement('a', { href }, 'Try it in the playground'))
})

const project = await app.convert()
if (project) {
  app.validate(project)
  await app.generateDocs(project, OUTPUT)
  await buildSite(`${OUTPUT}/playground`)
}
if (!project || app.logger.hasErrors() || app.logger.hasWarnings()) process.exit(1)
console.log(`The site is in ${OUTPUT}. Any static web server can host it.`)
