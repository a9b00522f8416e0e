import type { Evidence, TableView } from '@vs/core'
import { inner, range, sum } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import { covarianceOf } from '../components/gaussian/covariance'
import { kindOf } from '../data/variables'
import type { Answer } from './answer'
import { equationOf, interceptText, termsText } from './words'

const MOST_EQUATIONS = 24
const MOST_VARIABLES = 30
const MOST_COEFFICIENTS = 200
const MOST_MEANS = 4

/** Says so if a list was cut. */
export const cutNote = (shown: number, all: number, things: string) =>
  shown < all ? `Only ${shown} of the ${all} ${things} are shown.` : ''

const caption = (...sentences: (string | false)[]) => {
  const text = sentences.filter(Boolean).join(' ')
  return text ? { caption: text } : {}
}

/** Each group's size, and its means of the first responses and the strongest numeric predictors. */
export function groupsTable(
  { search: { study }, model, shares, labels, order }: Answer,
  ranking: readonly Evidence[],
): TableView[] {
  if (model.components.length === 1 && model.components[0].rank === undefined) return []
  const responses = order.map((m) => study.responses[m]).filter(({ levels }) => !levels)
  const predictors = ranking.flatMap(
    ({ name }) => study.columns.find((column) => column.name === name && !column.levels) ?? [],
  )
  const shown = [...responses.slice(0, MOST_MEANS / 2), ...predictors].slice(0, MOST_MEANS)
  const rows = model.components.map(({ weight, rank }, k) => {
    const own = shares[k].filter((_, row) => labels[row] === k)
    const weights = shares[k].map((share, row) => share * study.weights[row])
    const means = shown.map(({ values }) => inner(weights, values) / sum(weights))
    return [
      k + 1,
      own.length,
      weight,
      own.length > 0 ? sum(own) / own.length : null,
      ...(rank === undefined ? [] : [rank]),
      ...means,
    ]
  })
  const columns = [
    'group',
    'rows',
    'share',
    'certainty',
    ...(model.components[0].rank === undefined ? [] : ['rank']),
    ...shown.map(({ name }) => `mean ${name}`),
  ]
  const meaning =
    'Share is the estimated part of all rows. Certainty is the mean probability that a row given to the group belongs to it.'
  return [{ kind: 'table', title: 'Groups', caption: meaning, columns, rows }]
}

export function variablesTable(ranking: readonly Evidence[]): TableView[] {
  const rows = ranking
    .slice(0, MOST_VARIABLES)
    .map(({ name, strength, detail = '' }) => [name, strength, detail])
  const meaning = "Strength is the root of the sum of a predictor's squared z-scores."
  return rows.length > 0
    ? [
        {
          kind: 'table',
          title: 'Predictors',
          ...caption(meaning, cutNote(rows.length, ranking.length, 'predictors')),
          columns: ['predictor', 'strength', 'role'],
          rows,
        },
      ]
    : []
}

export function equationsTable(answer: Answer): TableView {
  const { components, responses } = answer.model
  const [{ variances, degreesOfFreedom }] = components
  // Many long equations say less than the heat map.
  const count =
    responses.length * components.length > MOST_EQUATIONS
      ? Math.ceil(MOST_EQUATIONS / 4 / components.length)
      : responses.length
  const rows = range(count).flatMap((m) =>
    components.map((component, k) => [
      k + 1,
      ...(variances.length > 0 ? [Math.sqrt(covarianceOf(component, m, m))] : []),
      ...(degreesOfFreedom.length > 0
        ? [component.degreesOfFreedom[m] ?? component.degreesOfFreedom[0]]
        : []),
      equationOf(answer, k, m),
    ]),
  )
  const has = (mark: string) => rows.some((row) => String(row.at(-1)).includes(mark))
  const noise =
    degreesOfFreedom.length > 0 ? ['noise scale', 'ν'] : variances.length > 0 ? ['noise sd'] : []
  return {
    kind: 'table',
    title: 'Equations',
    ...caption(
      has(' [') && 'A term in [brackets] is within two standard errors of zero.',
      has(' bend(') && 'bend(x) is a curve that is zero at both ends of x.',
      has(' surface(') && 'surface(x, z) is a curved interaction.',
      (has(' slopes(') || has(' curves(')) &&
        'slopes(x by c) and curves(x by c) are what each level of c adds to the effect of x.',
      has(' × ') && 'The factors of a product are taken about their means.',
      cutNote(count, responses.length, 'responses'),
    ),
    columns: ['group', ...noise, 'equation'],
    rows,
  }
}

export function membershipTable(answer: Answer): TableView[] {
  const rows = answer.model.components.flatMap(({ logOdds }, k) =>
    logOdds && k > 0
      ? [
          [
            k + 1,
            [
              interceptText(logOdds[0]),
              ...termsText(answer, answer.present.fit.structure.gate, logOdds.slice(1)),
            ].join(' '),
          ],
        ]
      : [],
  )
  return rows.length > 0
    ? [{ kind: 'table', title: 'Membership', columns: ['group', 'log-odds against group 1'], rows }]
    : []
}

export function coefficientsTable({ model, terms, search, present }: Answer): TableView[] {
  const rows = model.responses.flatMap((response, m) =>
    terms.names.flatMap((term, j) =>
      model.components.flatMap(({ coefficients, standardErrors }, k) => {
        const error =
          !['bend', 'surface'].includes(kindOf(search.study, terms.owners[j])) &&
          standardErrors?.coefficients[m][j]
        const isShared =
          present.fit.structure.shared.includes(terms.owners[j]) && !model.roles?.isDiffuse
        return error && !(isShared && k > 0)
          ? [[response, term, isShared ? 'all' : k + 1, coefficients[m][j], error]]
          : []
      }),
    ),
  )
  if (rows.length === 0) return []
  const table = {
    kind: 'table',
    section: 'Coefficients',
    title: 'Slopes and standard errors',
    columns: ['response', 'term', 'group', 'slope', 'standard error'],
  } as const
  if (rows.length > MOST_COEFFICIENTS)
    return [
      {
        ...table,
        columns: [`${countOf(rows.length, 'slope')} are too many to list here`],
        rows: [['The table of coefficients (--coefficients, coefficientTable) has them all.']],
      },
    ]
  return [
    {
      ...table,
      caption:
        'Conditional on the selection: they treat the number of groups and the variables as known.',
      rows,
    },
  ]
}
