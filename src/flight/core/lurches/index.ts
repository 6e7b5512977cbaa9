export * from './causes';
export * from './colours';
export * from './facets';
export * from './mend';
export { MAX_MEND_CELLS, mendProblemOf, type MendProblem } from './mend-problem';
export * from './ranking';
export * from './report';
export { solveMend } from './solve';
