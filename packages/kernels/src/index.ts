export * from './matrix'
export * from './products'
export * from './vector'
export * from './workspace'
