export { flagCell, LARGEST_NUMBER, numberCell, textCell } from './cells';
export { withCell, withNumberCell, withRowCopied, withTextCell } from './edit';
export { isFormula } from './formulas';
export { TABLE_LIMITS } from './limits';
export { columnIndexOf, plainLabelOf, rowIndexOf, rowNamesOf } from './names';
export { isNumber } from './number-style';
export { readDataTable, tableFormatOf } from './read';
export type { DataTable, TableFormat } from './table';
export { closestRow, writeDataTable } from './write';
