/** Work on columns that the `@vs` packages share. It may change in any release. */
export {
  allocateColumns,
  categoricalColumn,
  checkColumn,
  codeOf,
  commonLength,
  countFilled,
  MILLISECONDS_PER_DAY,
  takeColumnRows,
  toColumn,
} from './data/column'
export { densify, ROW_ROLES, type RowRole, toWeights, WEIGHT_KINDS } from './data/dataset'
export { holdsDates, identifierKind } from './data/identifiers'
export { isDataset } from './data/input'
export { findColumn, findName, indexNames, matchNames, searchNames } from './data/names'
export { numbersOf, tableOf } from './data/new-rows'
export { byName, findDuplicates, isConstant } from './data/redundant'
export { columnNames } from './data/roles'
export { denseColumns, takeSparseColumns, toSparse } from './data/sparse'
export { canonicalOrder, unitsOf } from './data/units'
