import type { NewRows, Random, Spec } from '@vs/core'
import type { Matrix, Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Study } from '../data/study'
import type { Mixture, MixtureComponent } from '../model/mixture'

/** Σ coefficient·term, over standardised terms that a Frame knows by number. */
export interface Combination {
  readonly columns: readonly number[]
  readonly coefficients: readonly number[]
}

/** Each level's shrunken coefficient on one of a variable's carriers. */
export interface LevelEffects {
  readonly variable: number
  readonly carrier: number
  readonly values: readonly number[]
  /** The precision of their prior. */
  readonly ridge: number
}

/** A linear predictor η. */
export interface Regression extends Combination {
  readonly effects?: readonly LevelEffects[]
  /** λ, the ridge on the diffuse effect's terms, in rows of unit weight. */
  readonly ridge?: number
  /** The degrees of freedom that this group's shrunken coefficients use. */
  readonly shrunken?: number
}

/** One group's parameters: plain data, to which a ComponentModel adds its own. */
export interface Component {
  /** One for each response. */
  readonly regressions: readonly Regression[]
  /** What is taken from ℓ before models are compared, such as the Occam factor of a prior. */
  readonly penalty?: number
}

export interface Parameters<Group extends Component = Component> {
  readonly components: readonly Group[]
  /** Each group's log-odds of membership. With the ones alone, it is log π. */
  readonly gates: readonly Combination[]
}

/** A model of the collection, before it is fitted. Its lists of variables are in increasing order. */
export interface Structure<Form = unknown> {
  /** K */
  readonly groups: number
  /** Which of the competing ComponentModels. */
  readonly model: number
  /** J: each response's variables. */
  readonly support: readonly (readonly number[])[]
  /** Those whose coefficients are the same in every group. */
  readonly shared: readonly number[]
  /** Whether the groups have the same noise. */
  readonly isPooled: boolean
  /** The variables on which membership depends. */
  readonly gate: readonly number[]
  /** The variables on which the noise's spread depends. */
  readonly spread: readonly number[]
  /** r_k. With ranks, every response has the same variables. */
  readonly ranks?: readonly number[]
  /** The ComponentModel's own choices, as plain data. */
  readonly form: Form
}

/** What an E-step finds. It lives in its Frame's scratch, until the scope that made it ends. */
export interface Posterior {
  /** τ times each row's weight, with a column for each group. */
  readonly memberships: Matrix
  /** Each group's total membership. */
  readonly sizes: readonly number[]
}

/** The derivatives of one group's weighted log density in one response's η, over `precision`. */
export interface WorkingResidual {
  /** ∂ℓ/∂η */
  readonly score: Vector
  /** −∂²ℓ/∂η², or the weights of iterated least squares. */
  readonly curvature: Vector
  readonly precision: number
  /** The coefficients about which they are taken. */
  readonly regression: Regression
  /** Whether `precision` is the reciprocal of a fitted variance. */
  readonly hasVariance?: boolean
  /** The share of the curvature that is information; 1 by default. */
  readonly efficiency?: number
  /** For each subject, the share of a common shift in its rows that its own intercept takes. */
  readonly absorbed?: Float64Array
}

/**
 * What correlated responses' residuals are taken net of: all the others, for an edit of one
 * equation; the earlier ones, so that the gains of an edit of every equation add up; or nothing.
 */
export type Conditioning = 'others' | 'earlier' | 'none'

/** A neighbouring model, and the log-likelihood that it is expected to gain, if that is known. */
export interface Proposal<Form = unknown> {
  readonly structure: Structure<Form>
  readonly gain?: number
}

/** One group's law of the responses at each new row. */
export interface Predictive {
  /** For each response. */
  readonly means: readonly Float64Array[]
  /** P(Y ≤ y). Intervals need it. */
  cdf?(response: number, row: number, y: number): number
  /** Its inverse at one probability, for every row. It makes intervals faster. */
  quantiles?(response: number, probability: number): Float64Array
  isDiscrete?(response: number): boolean
  /** A row's responses at random. Divergences need it. */
  draw?(row: number, random: Random): number[]
  /** Each row's log density of the responses that it has. A missing one is NaN. */
  logDensity(responses: readonly Float64Array[]): Float64Array
}

/** A group's fields in a saved model. */
export interface SavedComponent {
  /** For each of the Study's responses: η in the user's units is centre + scale·η. As it is by default. */
  readonly units?: readonly { readonly centre: number; readonly scale: number }[]
  /** The responses' scales, which are the same in every group. */
  readonly scales?: Mixture['scales']
  readonly fields: Partial<MixtureComponent>
}

/**
 * A kind of group. EM and the search know nothing else of it. Its methods may take scratch from the
 * Frame, which their caller gives back.
 */
export interface ComponentModel<Form = unknown, Group extends Component = Component> {
  readonly spec: Spec
  /** Whether `fit` heeds `shared` and `isPooled`, and charges for shrunken effects. */
  readonly canShare?: boolean
  /** The simplest Form. It throws an InputError for responses that it cannot describe. */
  start(study: Study): Form
  /**
   * The M-step of all the groups at once. It must do at least as well as `previous`, which is empty
   * at first and may come from another Structure of this ComponentModel.
   */
  fit(
    frame: Frame,
    structure: Structure<Form>,
    posterior: Posterior,
    previous: readonly Group[],
  ): Group[]
  /** Adds each row's log density, in the user's units, to `out`, except for a constant that it returns. */
  logDensity(frame: Frame, component: Group, out: Vector): number
  /** The free parameters of all the groups, besides the coefficients of their η. */
  dimension(study: Study, structure: Structure<Form>): number
  /** From these the search scores every edit of the equations, and finds standard errors. */
  residuals(
    frame: Frame,
    component: Group,
    weights: Vector,
    conditioning: Conditioning,
  ): (response: number) => WorkingResidual
  /** The same for the logarithm of each of the noise's variances in turn, if `fit` heeds `spread`. */
  spreadResiduals?(
    frame: Frame,
    component: Group,
    weights: Vector,
    index: number,
  ): WorkingResidual | undefined
  /** Each row's squared distance from a group, which is χ² for an ordinary row. With it, outliers are named. */
  distances?(frame: Frame, component: Group): Vector
  /** Other Forms that are worth a refit. */
  neighbours?(
    frame: Frame,
    structure: Structure<Form>,
    components: readonly Group[],
    posterior: Posterior,
  ): Proposal<Form>[]
  /** What the responses would gain with a wider family of noise that has one mode. More groups must gain more. */
  freerNoise?(
    frame: Frame,
    structure: Structure<Form>,
    components: readonly Group[],
    posterior: Posterior,
  ): { readonly gain: number; readonly dimension: number }[]
  /** Whether two components are groups, however clearly the rows fall to them. Undefined leaves it to the rows. */
  areDistinct?(
    frame: Frame,
    structure: Structure<Form>,
    pair: readonly { readonly component: Group; readonly weights: Vector }[],
  ): boolean | undefined
  /** How many latent factors the responses' noise shares. Each costs a group as much as a regressor. */
  factors?(form: Form): number
  /** A Form that is easier to read, which replaces the chosen one if it fits about as well. */
  simplify?(study: Study, form: Form): Form | undefined
  /** The noise, in a few words. */
  describe(structure: Structure<Form>): string
  /**
   * @param rewrite Puts a Combination in the user's units: an intercept, then the model's terms.
   * @param order The Study's responses in the order that the saved fields must follow.
   */
  save(
    study: Study,
    component: Group,
    rewrite: (combination: Combination) => number[],
    order: readonly number[],
  ): SavedComponent
  /** @param etas For each response, in the user's units. */
  predict(
    component: MixtureComponent,
    etas: readonly Float64Array[],
    rows: NewRows,
    model: Mixture,
  ): Predictive
}
