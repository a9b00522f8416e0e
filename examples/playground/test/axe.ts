import axe from 'axe-core'

/** The serious and critical faults of accessibility in a page, each with its first element. */
export async function seriousFindings(page) {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate('axe.run({ iframes: false })')
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)
}
