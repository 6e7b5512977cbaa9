/** A Warcraft terrain, and the map that it came out of, if it did. */
export interface WarcraftOrigin {
  readonly kind: 'w3e';
  readonly bytes: Uint8Array;
  readonly archive: Uint8Array | null;
  /** Whether that map was a .w3m, and not a .w3x. Nothing in the archive tells. */
  readonly isW3m?: true;
}

/** Where a grid lies in its map projection: its south-west cell's corner or centre, in metres. */
export interface SurveyOrigin {
  readonly kind: 'asc';
  readonly anchor: 'corner' | 'center';
  readonly west: number;
  readonly south: number;
  readonly epsg: number | null;
}

/** The heights that a Spring map's lowest and highest values stand for. The minimum may be the greater. */
export interface ElmoRange {
  readonly minElmos: number;
  readonly maxElmos: number;
}

/** What an export needs in order to give the user's file back. */
export type Origin =
  | WarcraftOrigin
  | SurveyOrigin
  /** A Spring map, and the range that its mapinfo.lua put in place of its header's. */
  | { readonly kind: 'smf'; readonly bytes: Uint8Array; readonly override?: ElmoRange }
  /** A PNG or RAW, and the metres that its lowest and highest integer stood for. */
  | { readonly kind: 'integers'; readonly min: number; readonly max: number };

/** That of the Warcraft map that a terrain came out of. */
export function mapExtensionOf({ origin }: { readonly origin: Origin | null }): 'w3m' | 'w3x' {
  return origin?.kind === 'w3e' && origin.isW3m ? 'w3m' : 'w3x';
}
