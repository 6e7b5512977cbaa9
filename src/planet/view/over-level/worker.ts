import { expose } from 'comlink';
import { buildSkyMap } from '../../core';

expose(buildSkyMap);
