// GDAL's two kinds of XML: the metadata in a TIFF, and the .aux.xml beside any grid. A worker has no XML parser, and
// both are flat enough for patterns.
import { parseDecimal } from '../../../common/text';
import { surveyOf, type Survey } from './survey';

const ENTITIES: Readonly<Record<string, string>> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };

/** The text of the first element of this name whose attributes match each pattern. */
export function elementText(xml: string, name: string, ...attributes: RegExp[]): string | undefined {
  for (const [, written, text] of xml.matchAll(new RegExp(`<${name}(\\s[^<>]*|)>([^<]*)`, 'g'))) {
    if (attributes.every((pattern) => pattern.test(written!)))
      return text!.replace(/&(\w+);/g, (entity, word: string) => ENTITIES[word] ?? entity).trim() || undefined;
  }
  return undefined;
}

function numberIn(text: string | undefined): number | undefined {
  const number = parseDecimal(text ?? '');
  return Number.isFinite(number) ? number : undefined;
}

export function firstBandInMetadata(xml: string): Survey {
  const item = (role: string): string | undefined =>
    elementText(xml, 'Item', /sample="0"/, new RegExp(`role="${role}"`));
  return surveyOf({ scale: numberIn(item('scale')), offset: numberIn(item('offset')), unitName: item('unittype') });
}

export function firstBandInAuxXml(xml: string): Survey {
  const band = xml.split('<PAMRasterBand').find((part) => /^\s+band=["']1["']/.test(part)) ?? '';
  return surveyOf({
    scale: numberIn(elementText(band, 'Scale')),
    offset: numberIn(elementText(band, 'Offset')),
    noData: numberIn(elementText(band, 'NoDataValue')),
    unitName: elementText(band, 'UnitType'),
  });
}
