// The reference system of a GeoTIFF. Its keys may be EPSG codes alone, which a library's table spells out.
import { toProj4, type GeoKeys } from 'geotiff-geokeys-to-proj4';
import type { Crs } from './crs';
import { crsOfText } from './crs-text';
import { groundScaleIn } from './ground-scale';

type Keys = Partial<Record<string, number>>;
type ProjParameters = Record<string, string | number | undefined>;

const GEOGRAPHIC = 2;
const USER_DEFINED = 32767;
const POLAR_STEREOGRAPHIC = 15;
/** GeoTIFF 1.0 has codes of its own for heights above an ellipsoid or a datum. They imply no unit. */
const OLD_VERTICAL_CODES = { min: 5001, max: 5106 };

const lookUp = (keys: Keys): ReturnType<typeof toProj4> => toProj4(keys as unknown as GeoKeys);
const codeIn = (key: number | undefined): number | undefined => (key && key !== USER_DEFINED ? key : undefined);

function parametersOf(definition: string): ProjParameters {
  const pairs = [...definition.matchAll(/\+(\w+)=([^\s+]\S*)/g)].map(([, name, value]) => [name!, value!] as const);
  return Object.fromEntries(pairs.filter(([, value]) => value !== 'undefined'));
}

function metersInUnit(code: number | undefined): number | undefined {
  if (!codeIn(code)) return undefined;
  const { errors, coordinatesConversionParameters } = lookUp({ ProjCoordTransGeoKey: 1, ProjLinearUnitsGeoKey: code });
  return 'ProjLinearUnitsGeoKeyNotSupported' in errors ? undefined : coordinatesConversionParameters.x;
}

function verticalOf({ VerticalCSTypeGeoKey, VerticalUnitsGeoKey }: Keys): {
  meters?: number | undefined;
  unknown?: string;
} {
  const code = codeIn(VerticalCSTypeGeoKey);
  const stated = metersInUnit(VerticalUnitsGeoKey);
  if (!code || (code >= OLD_VERTICAL_CODES.min && code <= OLD_VERTICAL_CODES.max)) return { meters: stated };
  // A system of longitude, latitude and height may stand as the vertical one.
  if (!lookUp({ GeographicTypeGeoKey: code }).errors.CRSNotSupported) return { meters: stated ?? 1 };
  try {
    const { errors, coordinatesConversionParameters } = lookUp({ VerticalCSTypeGeoKey: code });
    const { z } = coordinatesConversionParameters;
    // Older files name a datum in metres by its code, and then give another unit.
    if (!errors.verticalCsNotSupported) return { meters: Math.sign(z) * (stated ?? Math.abs(z)) };
  } catch {
    // The library throws for a code that its table lacks.
  }
  return stated ? { meters: stated } : { unknown: `EPSG:${code}` };
}

/** The library puts some standard parallels and poles where PROJ does not look for them. */
function corrected(parameters: ProjParameters, keys: Keys): ProjParameters {
  const { proj, lat_0: origin, lat_1: parallel, lat_ts: trueScale, lon_0: meridian } = parameters;
  if (proj === 'merc' || proj === 'eqc') return { ...parameters, lat_ts: parallel ?? trueScale };
  if (proj === 'omerc') {
    const alpha = parameters.alpha ?? keys.ProjAzimuthAngleGeoKey;
    return { ...parameters, alpha, lonc: parameters.lonc ?? meridian };
  }
  const isPolar = keys.ProjCoordTransGeoKey === POLAR_STEREOGRAPHIC || (proj === 'stere' && trueScale !== undefined);
  if (!isPolar) return parameters;
  const latitude = Number(trueScale ?? origin);
  return { ...parameters, lat_0: 90 * Math.sign(latitude), lat_ts: Math.abs(latitude) === 90 ? undefined : latitude };
}

function projectedCrs(keys: Keys): Crs {
  const epsg = codeIn(keys.ProjectedCSTypeGeoKey);
  const isKnown = epsg !== undefined && !lookUp({ ProjectedCSTypeGeoKey: epsg }).errors.CRSNotSupported;
  const isSpelledOut = codeIn(keys.ProjCoordTransGeoKey) ?? codeIn(keys.ProjectionGeoKey);
  const ownKeys = { ...keys, VerticalCSTypeGeoKey: undefined };
  const { proj4 } = lookUp(isKnown ? { ProjectedCSTypeGeoKey: epsg } : ownKeys);
  // A conversion that is given by its code comes back with "+proj=" twice.
  const parameters = corrected(parametersOf(proj4.replace('+proj=+proj', '+proj')), isKnown ? {} : keys);
  const metersPerUnit =
    metersInUnit(keys.ProjLinearUnitsGeoKey) ??
    keys.ProjLinearUnitSizeGeoKey ??
    (isKnown ? Number(parameters.to_meter ?? 1) : undefined);
  const definition = Object.entries(parameters)
    .flatMap(([name, value]) => (value === undefined || name === 'axis' ? [] : `+${name}=${value}`))
    .join(' ');
  const isMirrored = /^(ws|sw)/.test(String(parameters.axis));
  const groundScaleAt: Crs['groundScaleAt'] = (x, y) => {
    if (parameters.proj === 'longlat') return undefined;
    // Grids that count west and south are national ones, whose scale is true.
    return isMirrored ? { east: 1, north: 1 } : groundScaleIn(definition, x, y);
  };
  return {
    ...(metersPerUnit && { metersPerUnit }),
    ...(epsg && epsg < USER_DEFINED && { epsg }),
    ...((isKnown || isSpelledOut) && { groundScaleAt }),
    ...(epsg && !isKnown && !isSpelledOut && { unknown: { horizontal: `EPSG:${epsg}` } }),
  };
}

function geographicCrs(keys: Keys): Crs {
  const { proj4, coordinatesConversionParameters } = lookUp({ ...keys, VerticalCSTypeGeoKey: undefined });
  const { a } = parametersOf(proj4);
  return { degreesPerUnit: coordinatesConversionParameters.x, ...(a && { radiusMeters: Number(a) }) };
}

/** A system that the keys cannot express is quoted as well-known text, after "ESRI PE String =". */
function citedCrs({ PCSCitationGeoKey: citation }: Readonly<Record<string, unknown>>): Crs | undefined {
  return typeof citation === 'string' ? crsOfText(citation) : undefined;
}

export function crsOfGeoKeys(geoKeys: Readonly<Record<string, unknown>>): Crs {
  const keys = Object.fromEntries(Object.entries(geoKeys).filter(([, value]) => Number.isFinite(value))) as Keys;
  const isGeographic = keys.GTModelTypeGeoKey
    ? keys.GTModelTypeGeoKey === GEOGRAPHIC
    : keys.GeographicTypeGeoKey !== undefined && keys.ProjectedCSTypeGeoKey === undefined;
  const ofKeys = isGeographic ? geographicCrs(keys) : projectedCrs(keys);
  const horizontal = (!isGeographic && !ofKeys.groundScaleAt && citedCrs(geoKeys)) || ofKeys;
  const { meters, unknown } = verticalOf(keys);
  return {
    ...horizontal,
    ...(meters && { metersPerHeightUnit: meters }),
    ...(unknown && { unknown: { ...horizontal.unknown, vertical: unknown } }),
  };
}
