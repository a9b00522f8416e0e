import type { Sample } from '../data/prepare'
import { sharesOf } from '../em/posterior'
import { inOrder, modelOf, responseOrder } from '../model/from-fit'
import { likeliest } from '../model/groups'
import { variancesOf } from '../model/information'
import { Terms } from '../model/terms'
import { expand, type Fit } from '../search/fit'
import type { Search } from '../search/size'

/** A chosen fit, with all that its words, tables and plots are made from. It lasts until the caller's scope ends. */
export function answerOf(search: Search, sample: Sample, fit: Fit, withErrors = true) {
  const present = expand(search, inOrder(search, fit))
  const terms = new Terms(search.study, fit.structure)
  const variances = withErrors
    ? search.frame.scoped(() => variancesOf(search, present, terms))
    : undefined
  const shares = sharesOf(search.frame, present.posterior)
  const model = modelOf(search, sample, present.fit, terms, variances)
  return {
    search,
    sample,
    present,
    terms,
    variances,
    model,
    shares,
    labels: likeliest(shares),
    order: responseOrder(sample),
  }
}

export type Answer = ReturnType<typeof answerOf>
