// Reads a heightmap's .aux.xml, .prj and world file.
import type { NamedBytes } from '../../../common/bytes';
import type { Crs } from '../../../common/crs/crs';
import { crsOfText } from '../../../common/crs/crs-text';
import { decodeText, parseDecimal } from '../../../common/text';
import type { ImportOptions } from './format';
import { elementText, firstBandInAuxXml } from './gdal-xml';
import { sidecarIn, worldFileExtensionsOf } from './sidecars';
import { placementOf, surveyOf, type Placement, type SidecarSurveys, type Survey } from './survey';

/** A sidecar that makes no sense does not keep its terrain from opening. */
export function readSurveyFiles(fileName: string, options: ImportOptions): SidecarSurveys {
  const warnings: string[] = [];
  function passOver({ name }: NamedBytes, problem: string): void {
    warnings.push(`${name}: ${problem}, so that was not used.`);
  }

  function crsIn(file: NamedBytes, text: string): Crs | undefined {
    const crs = crsOfText(text);
    if (!crs) passOver(file, "its coordinate system is neither well-known text nor Arc/Info's");
    return crs;
  }

  function sixNumbersIn(file: NamedBytes, words: readonly string[]): number[] | undefined {
    const numbers = words.slice(0, 6).map(parseDecimal);
    const isSound = numbers.length === 6 && numbers.every(Number.isFinite);
    if (!isSound) passOver(file, "its grid's place is not six numbers");
    return isSound ? numbers : undefined;
  }

  function readWorldFile(file: NamedBytes): Placement | undefined {
    const numbers = sixNumbersIn(file, decodeText(file.bytes).trim().split(/\s+/, 6));
    if (!numbers) return undefined;
    const [stepX, skewY, skewX, stepY, centreX, centreY] = numbers as [number, number, number, number, number, number];
    return placementOf(file.name, 'corner', [centreX - stepX / 2, stepX, skewX, centreY - stepY / 2, skewY, stepY]);
  }

  function readAuxXml(file: NamedBytes): Survey {
    const xml = decodeText(file.bytes);
    if (!/<\/PAMDataset>|<PAMDataset\s*\/>/.test(xml)) {
      passOver(file, "it is not GDAL's XML, or it is cut short");
      return {};
    }
    const system = elementText(xml, 'SRS') ?? elementText(xml, 'WKT');
    const transform = elementText(xml, 'GeoTransform');
    const terms = transform === undefined ? undefined : sixNumbersIn(file, transform.split(/\s*,\s*/, 6));
    return surveyOf({
      ...firstBandInAuxXml(xml),
      crs: system === undefined ? undefined : crsIn(file, system),
      placement: terms && placementOf(file.name, 'corner', terms),
    });
  }

  const aux = sidecarIn(options, 'aux.xml');
  const prj = sidecarIn(options, 'prj');
  const [world] = worldFileExtensionsOf(fileName).flatMap((extension) => sidecarIn(options, extension) ?? []);
  return {
    overriding: aux ? readAuxXml(aux) : {},
    fallback: surveyOf({ crs: prj && crsIn(prj, decodeText(prj.bytes)), placement: world && readWorldFile(world) }),
    warnings,
  };
}
