import {
  type Catalog,
  type Evidence,
  InputError,
  type Model,
  type ModelKind,
  type Selection,
  type Spec,
} from '@vs/core'
import * as v from 'valibot'
import { heldModel, isModel } from './held'
import { checkSaved, checkVersion } from './saved'

const FORMAT = { format: 'vs-selection', version: 2 } as const

/** What `vs select --out` saves. */
export interface SavedSelection extends Pick<Selection, 'selected' | 'evidence' | 'model'> {
  readonly format: typeof FORMAT.format
  readonly version: number
  readonly spec: Spec
  /** A regression on the selected columns, if the selector's own `model` cannot predict. */
  readonly refit?: Model
}

/** A Model that came out of a saved Selection. */
export interface SelectedModel extends Model {
  readonly selection: {
    readonly spec: Spec
    readonly selected: readonly string[]
    readonly evidence: readonly Evidence[]
    readonly model?: unknown
  }
}

/** @param fitted What `toModel` gives for the Selection. */
export function saveSelection(
  { selected, evidence, model }: Selection,
  spec: Spec,
  fitted?: Model,
): SavedSelection {
  return {
    ...FORMAT,
    spec,
    selected,
    evidence,
    model,
    ...(fitted && fitted !== heldModel(model) && { refit: fitted }),
  }
}

function open(saved: object, catalog: Catalog): SelectedModel {
  checkVersion(saved, FORMAT.version)
  checkSaved(
    v.object({ selected: v.array(v.string()), spec: v.object({ name: v.string() }) }),
    saved,
  )
  const { spec, selected, evidence, model, refit } = saved as SavedSelection
  const inner = (refit ?? heldModel(model)) as Partial<Model> | null
  const format = inner?.format ?? ''
  if (!inner || !(isModel(inner) || catalog.names.models.includes(format))) {
    const encoding = { sources: [], variables: [] }
    return {
      ...saved,
      ...FORMAT,
      responses: [],
      encoding,
      selection: { spec, selected, evidence, model },
    }
  }
  const opened = catalog.modelKind(format).open?.(inner, catalog) ?? (inner as Model)
  return { ...opened, selection: { spec, selected, evidence, ...(inner !== model && { model }) } }
}

/** A Selection opens as the Model inside it. One without coefficients opens, but cannot predict. */
export const selectionKind: ModelKind<SelectedModel> = {
  open,
  forecast({ selection }) {
    throw new InputError(
      `This file lists the columns that "${selection.spec.name}" selected, but holds no coefficients. Refit with vs select --out, and predict from the new file.`,
    )
  },
}
