import { extensionOf } from '../../src/common/bytes';
import { levelWithFile, readGroundFile, writeLevelAs } from '../../src/store';
import { REGISTRY } from './store';

export const readGround = (file, options) => readGroundFile(REGISTRY, file, options);

/** The format follows the name's extension. */
export const writeLevel = (level, name, options) => writeLevelAs(REGISTRY, extensionOf(name), level, name, options);

export const openMap = async (file) => levelWithFile(REGISTRY, await readGround(file));
