// A reference system as text: well-known text of either version and in ESRI's dialect, or Arc/Info's older .prj.
import { FOOT_METERS, US_FOOT_METERS, type Crs } from './crs';
import { groundScaleIn } from './ground-scale';

/** Such as UNIT["metre",1]. */
interface WktNode {
  readonly keyword: string;
  readonly values: string[];
  readonly children: WktNode[];
  readonly start: number;
  end: number;
}

const TOKEN = /(\w+)\s*[[(]|([\])])|"([^"]*)"|[^\s,[\]()"]+/g;
const MAX_TEXT_LENGTH = 65_536;
const PROJECTED = /^(PROJCS|PROJ(ECTED)?CRS)$/;
const GEOGRAPHIC = /^(GEOGCS|GEO[GD]CRS|GEOGRAPHICCRS|GEODETICCRS)$/;
const LOCAL = /^(LOCAL_CS|ENG(INEERING)?CRS)$/;
const VERTICAL = /^(VERT_?CS|VERT(ICAL)?CRS)$/;
const UNIT = /^(LENGTH|ANGLE)?UNIT$/;
const ESRI_PROJECTIONS = new Map([
  ['mercator', 'merc'],
  ['mercator_2sp', 'merc'],
  ['mercator_auxiliary_sphere', 'merc'],
  ['stereographic_north_pole', 'stere +lat_0=90'],
  ['stereographic_south_pole', 'stere +lat_0=-90'],
  ['cylindrical_equal_area', 'cea'],
  ['behrmann', 'cea'],
]);
const ARC_INFO_METERS: Readonly<Record<string, number>> = {
  METERS: 1,
  FEET: US_FOOT_METERS,
  INTERNATIONAL_FEET: FOOT_METERS,
};
const ARC_INFO_DEGREES: Readonly<Record<string, number>> = { DD: 1, DS: 1 / 3600 };

/** Every node that is closed, in the order in which they open. */
function nodesOf(text: string): WktNode[] {
  const nodes: WktNode[] = [];
  const open: WktNode[] = [];
  for (const { 0: token, 1: keyword, 2: closer, 3: quoted, index } of text.matchAll(TOKEN)) {
    if (keyword) {
      const node = { keyword: keyword.toUpperCase(), values: [], children: [], start: index, end: 0 };
      open.at(-1)?.children.push(node);
      open.push(node);
      nodes.push(node);
    } else if (closer && open.length > 0) open.pop()!.end = index + 1;
    else open.at(-1)?.values.push(quoted ?? token);
  }
  return open.length > 0 ? [] : nodes;
}

const among = (nodes: readonly WktNode[], keyword: RegExp): WktNode | undefined =>
  nodes.find((node) => keyword.test(node.keyword));

/** In metres or radians. Version 2 may give it with each axis. */
function unitSizeOf({ children }: WktNode): number | undefined {
  const unit = among(children, UNIT) ?? among(among(children, /^AXIS$/)?.children ?? [], UNIT);
  const size = Number(unit?.values[1]);
  return size > 0 && size < Infinity ? size : undefined;
}

function verticalOf(node: WktNode | undefined): Crs {
  const size = node && unitSizeOf(node);
  if (!size) return {};
  const isDepth = node.children.some(({ values }) => /^(.*,down|direction,-1[.0]*)$/i.test(values.join()));
  return { metersPerHeightUnit: isDepth ? -size : size };
}

/** For the projections that proj4 does not know, or misreads, under ESRI's names. All go by one standard parallel. */
function asProjString(projected: WktNode, nodes: readonly WktNode[]): string | undefined {
  const [name = ''] = among(projected.children, /^PROJECTION$/)?.values ?? [];
  const projection = ESRI_PROJECTIONS.get(name.toLowerCase());
  const [, radius, inverseFlattening] = among(nodes, /^SPHEROID$/)?.values ?? [];
  if (!projection) return undefined;
  const parameter = (key: string): number =>
    Number(projected.children.find(({ values }) => values[0]?.toLowerCase() === key)?.values[1] ?? 0);
  const meters = unitSizeOf(projected) ?? 1;
  const isEllipsoid = Number(inverseFlattening) > 0 && !/sphere$/i.test(name);
  const shape = isEllipsoid ? `+rf=${inverseFlattening!}` : `+b=${Number(radius)}`;
  const origin = `+x_0=${parameter('false_easting') * meters} +y_0=${parameter('false_northing') * meters}`;
  return `+proj=${projection} +lat_ts=${parameter('standard_parallel_1')} ${origin} +a=${Number(radius)} ${shape}`;
}

function horizontalOf(text: string, nodes: readonly WktNode[]): Crs | undefined {
  const projected = among(nodes, PROJECTED);
  if (projected) {
    const [authority, code] = among(projected.children, /^(AUTHORITY|ID)$/)?.values ?? [];
    const definition = asProjString(projected, nodes) ?? text.slice(projected.start, projected.end);
    return {
      metersPerUnit: unitSizeOf(projected) ?? 1,
      groundScaleAt: (x, y) => groundScaleIn(definition, x, y),
      ...(authority === 'EPSG' && /^[1-9]\d*$/.test(code ?? '') && Number(code) < 32767 && { epsg: Number(code) }),
    };
  }
  const geographic = among(nodes, GEOGRAPHIC);
  if (geographic) {
    // Files round the size of a degree.
    const degreesPerUnit = Number((((unitSizeOf(geographic) ?? Math.PI / 180) * 180) / Math.PI).toPrecision(8));
    const radiusMeters = Number(among(nodes, /^(SPHEROID|ELLIPSOID)$/)?.values[1]);
    return { degreesPerUnit, ...(radiusMeters > 0 && { radiusMeters }) };
  }
  const local = among(nodes, LOCAL);
  return local && { metersPerUnit: unitSizeOf(local) ?? 1 };
}

function arcInfoCrs(text: string): Crs | undefined {
  const valueOf = (key: string): string =>
    new RegExp(`^[ \\t]*${key}[ \\t]+(\\S+)`, 'im').exec(text)?.[1]?.toUpperCase() ?? '';
  if (!valueOf('Projection')) return undefined;
  // A number says how many units make a metre.
  const metersIn = (unit: string): number | undefined =>
    ARC_INFO_METERS[unit] ?? (Number(unit) > 0 ? 1 / Number(unit) : undefined);
  const metersPerHeightUnit = metersIn(valueOf('Zunits'));
  const horizontal =
    valueOf('Projection') === 'GEOGRAPHIC'
      ? { degreesPerUnit: ARC_INFO_DEGREES[valueOf('Units')] ?? 1 }
      : { metersPerUnit: metersIn(valueOf('Units')) ?? 1 };
  return { ...horizontal, ...(metersPerHeightUnit && { metersPerHeightUnit }) };
}

/** Undefined if the text names none. */
export function crsOfText(text: string): Crs | undefined {
  if (text.length > MAX_TEXT_LENGTH) return undefined;
  const nodes = nodesOf(text);
  const horizontal = horizontalOf(text, nodes);
  return horizontal ? { ...horizontal, ...verticalOf(among(nodes, VERTICAL)) } : arcInfoCrs(text);
}
