export { flagCell, numberCell, textCell } from './cells';
export { withCell, withNumberCell, withRowCopied } from './edit';
export { readDataTable, tableFormatOf, writeDataTable } from './file';
export { isFormula } from './formulas';
export { itemTableRow, SADDLE_KINDS, type SaddleKind } from './item-row';
export { TABLE_LIMITS } from './limits';
export { columnIndexOf, plainLabelOf, rowIndexOf, rowNamesOf } from './names';
export type { DataTable, TableFormat } from './table';
