export { filesOfZip, type LazyFile, type SliceableFile } from '../../common/zip-directory';
export * from './bench/breakpoints';
export * from './bench/channels';
export * from './bench/feet';
export * from './bench/take';
export * from './bench/threads';
export { CALL_INS, canonicalCallIn, type CallIn } from './bos/call-ins';
export { buildBos, type BuildResult, type CompileOptions } from './bos/compile';
export { diagnosticInBrief, formatDiagnostic, type Diagnostic, type SourcePlace } from './bos/diagnostics';
export { LINEAR_CONSTANTS, type AngularConstant, type LinearConstant } from './bos/expressions';
export { doesNothing, needsRecoil } from './bos/instructions';
export { BOS_KEYWORDS } from './bos/keywords';
export { detectLinearConstant } from './bos/linear-constant';
export type { FindInclude } from './bos/preprocessor';
export type { SourceMap } from './bos/source-map';
export { disassemble, type Listing } from './disassemble';
export { readCob, writeCob } from './formats/cob-file';
export { readGltfAnimations } from './formats/gltf/animations';
export type { Pose } from './formats/gltf/tracks';
export { ELMOS_PER_METER, FLOATS_PER_VERTEX, type FindFile, type Piece, type PieceModel } from './formats/model';
export { PICTURE_EXTENSIONS, readPicture, type DecodeJpeg } from './formats/pictures/read-picture';
export type { Rgba } from './formats/pictures/rgba';
export {
  companionNamesOf,
  GLTF_EXTENSIONS,
  linkedNamesOf,
  MODEL_EXTENSIONS,
  readModel,
  UNSUPPORTED_MODEL_FORMATS,
} from './formats/read-model';
export { readS3o } from './formats/s3o';
export { loadSkin, pictureNamesOf, type Skin } from './formats/skin';
export { standInModel } from './formats/stand-in';
export type { WeaponDefinition } from './game/definitions';
export { findIn } from './game/find-in';
export type { GameUnit } from './game/list-units';
export { readModelFiles } from './game/model-files';
export * from './game/unit-files';
export * from './keys';
export { loadLuaScripts } from './lua/late';
export { hasCodeOnLine, isLuaScript, isReadableByLua, keptNameOf, namedIncludesOf, type LuaFiles } from './lua/sources';
export * from './machine/matrices';
export { bindRig, type Rig, type SourceLine } from './machine/rig';
export { VALUE, type Machine } from './machine/state';
export { listUnits, writeAnimatedGlb } from './on-first-use';
export { ENGINES, FRAMES_PER_SECOND, type CobProgram, type Engine } from './program';
export * from './sim/body';
export { EFFECT_FRAMES, EXPLODE } from './sim/effects';
export * from './sim/fit-units';
export type { Order } from './sim/orders';
export type { Effect, EffectKind, UnitTask, LogEntry, UnitSim } from './sim/state';
export * from './sim/unit-sim';
export * from './trace';
export { readLuaIncludes } from './units/load-lua';
export * from './units/load-unit';
export * from './units/section';
export * from './units/unit-type';
export * from './units/units';
