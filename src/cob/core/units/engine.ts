import { needsRecoil } from '../bos/instructions';
import { engineOfModel } from '../formats/read-model';
import { callsRecoil, isLuaScript } from '../lua/sources';
import { findExtra, rigOf, type UnitType } from './unit-type';

/** Chooses Recoil for a unit that is being opened, if its model is made for that engine. */
export function withEngineOfModel(type: UnitType): UnitType {
  const isForRecoil = type.model && engineOfModel(type.model, (name) => findExtra(type, name)) === 'recoil';
  return isForRecoil ? { ...type, engine: 'recoil' } : type;
}

/** The same if its script has instructions that only Recoil knows. */
export function withEngineOfScript(type: UnitType): UnitType {
  const isForRecoil = isLuaScript(type.script) ? callsRecoil(type.script) : needsRecoil(rigOf(type).program);
  return !type.engine && isForRecoil ? { ...type, engine: 'recoil' } : type;
}
