// The walker from assets/, which goes through the same readers as a user's unit.
import walkerBos from '../../../assets/walker/walker.bos?raw';
import walkerS3o from '../../../assets/walker/walker.s3o?deflated';
import walkerTga from '../../../assets/walker/walker.tga?deflated';
import { asciiBytes, type NamedBytes } from '../../common/bytes';
import { inflateAtMost } from '../../common/inflate';
import { ovalRoute } from '../../common/route';
import { encodeText } from '../../common/text';
import { DEFAULT_TYPE_SETTINGS, DEFAULT_UNIT, type ScriptedUnit, type ScriptedUnits, type UnitType } from '../core';

function inflated(name: string, base64: string): NamedBytes {
  return { name, bytes: inflateAtMost(asciiBytes(atob(base64)), Infinity) };
}

export const WALKER: UnitType = {
  ...DEFAULT_TYPE_SETTINGS,
  name: 'Strider',
  model: inflated('walker.s3o', walkerS3o),
  script: { name: 'walker.bos', bytes: encodeText(walkerBos) },
  extras: [inflated('walker.tga', walkerTga)],
};

/** At the speed that walker.bos steps at. */
export const STOCK_UNIT: Omit<ScriptedUnit, 'route'> = { ...DEFAULT_UNIT, type: WALKER, elmosPerSecond: 22.5 };

/** One walker, where the opening level has it. */
export function stockUnits(): ScriptedUnits {
  return { units: [{ ...STOCK_UNIT, route: ovalRoute({ x: -13, z: 102 }, 9, 9, 110) }] };
}
