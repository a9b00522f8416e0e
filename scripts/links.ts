import { marked } from 'marked'

/**
 * Points each of a Markdown text's links to files where `redirect` says. Where it gives nothing,
 * the link's text stands alone.
 */
export function rewriteLinks(
  markdown: string,
  redirect: (path: string, isImage: boolean) => string | undefined,
): string {
  let rewritten = markdown
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (token.type !== 'link' && token.type !== 'image') return
    const [path] = token.href.split('#')
    if (!path || URL.canParse(path)) return
    const target = redirect(path, token.type === 'image')
    const link = target ? token.raw.replace(`](${path}`, `](${target}`) : token.text
    rewritten = rewritten.replaceAll(token.raw, () => link)
  })
  return rewritten
}
