import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { readPropModel } from '../../src/placement/core';

export * from './model-files';

const sourceOf = ({ name, bytes }) => ({ path: name, blob: new Blob([bytes]) });

export const readModel = (file, ...others) => readPropModel(sourceOf(file), others.map(sourceOf));

export const materialsOf = async ({ materials }) =>
  (await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(materials)).getRoot().listMaterials();
