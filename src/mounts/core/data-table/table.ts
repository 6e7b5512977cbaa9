export type Cells = readonly string[];

/** An Unreal DataTable, kept as the text of its cells so that columns we do not know survive. */
export interface DataTable {
  readonly name: string;
  /** The first column holds the row names, whatever it is called. */
  readonly columns: Cells;
  /** A row may be shorter than the header; the rest of its cells are empty. */
  readonly rows: readonly Cells[];
  /** The file that it was read from. Export writes the differences into this. */
  readonly source?: Uint8Array;
}

export type TableFormat = 'csv' | 'json';
