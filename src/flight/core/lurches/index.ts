export * from './causes';
export * from './facets';
export * from './mend';
export { MAX_MEND_CELLS, mendProblemOf, type MendProblem } from './mend-problem';
export * from './ranking';
