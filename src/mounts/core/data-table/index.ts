export { flagCell, numberCell, textCell } from './cells';
export { withCell, withNumberCell, withRowCopied } from './edit';
export { isFormula } from './formulas';
export { TABLE_LIMITS } from './limits';
export { columnIndexOf, plainLabelOf, rowIndexOf, rowNamesOf } from './names';
export { readDataTable, tableFormatOf } from './read';
export type { DataTable, TableFormat } from './table';
export { writeDataTable } from './write';
