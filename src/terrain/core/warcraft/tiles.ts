// The types of ground tile, by their ids: a name and a colour for each. The colours are our own.

/** An id is the tileset's letter and three for the material. The first match counts. */
const TILE_COLOURS: readonly (readonly [RegExp, number])[] = [
  [/^.(snw|snr)/, 0xe9eff5],
  [/^.sng/, 0xb9cbc4],
  [/^.ice/, 0xa8d3e8],
  [/^Idki/, 0x5d8cab],
  [/^.(lav|lvc)/, 0x9c4526],
  [/^Oaby/, 0x23202b],
  [/^[DG]grs/, 0x77797d],
  [/^Clvg|^Cpos|^Cvin|^Cgrs/, 0x4c6b48],
  [/^[FQ](grs|grd|grt|drg)/, 0xa39a3c],
  [/^[WN](grs|grd|drg)/, 0x75906f],
  [/^B(grr|drg)/, 0xa59a4a],
  [/^.(grd|grt|vin|lvd|hdg)/, 0x437c36],
  [/^.(grs|gsb)/, 0x68a240],
  [/^.drg/, 0x86913f],
  [/^.(crp|stp)/, 0xb5a24e],
  [/^.(san|dsr|dsd)/, 0xd9c28a],
  [/^.wmb/, 0xd6d4cc],
  [/^.(blm|bkb|bsq|dkr|dkt)/, 0x4a4d5a],
  [/^.(rok|rck|flr|fst|fsl|rds|gpb)/, 0x85837f],
  [/^.(brk|btl|rtl|sqd|sqt|til|bks|bkl|cbp|smb|lgb|tbk|rbk)/, 0xa09a8e],
  [/^[IWN]d/, 0x77797d],
  [/^[BO]d/, 0xb98450],
  [/^[DGK]d/, 0x6c5f58],
  [/^.(dro|drr|dtr|drd|drh)/, 0x80623f],
  [/^.drt/, 0x9a7a4c],
];
const UNKNOWN_COLOUR = 0x8b8a62;
export const BLIGHT_COLOUR = 0x564a58;

/** By the whole id, or else by its last three letters. */
// prettier-ignore
const TILE_NAMES: Readonly<Record<string, string>> = {
  drt: 'Dirt', dro: 'Rough dirt', drd: 'Rough dirt', drh: 'Rough dirt', drr: 'Rough dirt', dtr: 'Rough dirt',
  drg: 'Grassy dirt', grs: 'Grass', gsb: 'Grass', grr: 'Grass', grd: 'Dark grass', grt: 'Thick grass', hdg: 'Grass trim',
  rok: 'Rock', rck: 'Rock', flr: 'Rock', fst: 'Flat stones', fsl: 'Light flat stones', rds: 'Red stones',
  dkr: 'Dark rock', gpb: 'Pebbles', vin: 'Vines', lvd: 'Leaves', lvg: 'Leaves', pos: 'Poison', crp: 'Crops',
  snw: 'Snow', snr: 'Rocky snow', sng: 'Grassy snow', ice: 'Ice', dki: 'Dark ice', lav: 'Lava', lvc: 'Lava cracks',
  san: 'Sand', dsr: 'Desert', dsd: 'Dark desert', aby: 'Abyss', cbp: 'Cobble path', stp: 'Stone path',
  brk: 'Brick', btl: 'Brick tiles', rtl: 'Round tiles', til: 'Round tiles', sqd: 'Square tiles', sqt: 'Square tiles',
  blm: 'Black marble', wmb: 'White marble', bks: 'Small bricks', bkl: 'Large bricks', smb: 'Small bricks',
  lgb: 'Large bricks', bkb: 'Black bricks', bsq: 'Black squares', rbk: 'Rune bricks', tbk: 'Tiled bricks',
  dkt: 'Dark tiles',
  Agrd: 'Lumpy grass', Bdrr: 'Pebbles', Dgrs: 'Grey stones', Ggrs: 'Grey stones', Olgb: 'Cracked ground',
  Osmb: 'Rough dirt',
};

export interface TileType {
  readonly id: string;
  readonly name: string;
  /** 0xrrggbb, as displayed. */
  readonly colour: number;
}

/** How much paler or darker each further tile of one colour is drawn. */
const REPEAT_LIGHTNESS = [1, 1.2, 0.82, 1.38, 0.68];

export function lightened(colour: number, lightness: number): number {
  const channel = (shift: number): number =>
    Math.min(Math.round(((colour >> shift) & 0xff) * lightness), 0xff) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** Tiles of one map that would share a name or a colour are told apart. */
export function tileTypesFor(ids: readonly string[]): TileType[] {
  const types = ids.map(tileTypeOf);
  return types.map(({ id, name, colour }, index) => {
    const earlier = types.slice(0, index);
    const nameCount = earlier.filter((other) => other.name === name).length;
    const colourCount = earlier.filter((other) => other.colour === colour).length;
    return {
      id,
      name: nameCount > 0 ? `${name} ${nameCount + 1}` : name,
      colour: lightened(colour, REPEAT_LIGHTNESS[colourCount % REPEAT_LIGHTNESS.length]!),
    };
  });
}

export function tileTypeOf(id: string): TileType {
  // An id such as cLc1 is the ground on top of a cliff of another tileset.
  const name = /^c.c\d$/.test(id) ? 'Cliff top' : (TILE_NAMES[id] ?? TILE_NAMES[id.slice(1)] ?? id);
  return { id, name, colour: TILE_COLOURS.find(([pattern]) => pattern.test(id))?.[1] ?? UNKNOWN_COLOUR };
}
