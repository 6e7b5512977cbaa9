import { BoxGeometry, InstancedMesh, Matrix4, MeshStandardMaterial } from 'three';
import { groundAt } from '../../src/terrain/core';
import { commandButton } from '../../src/ui/command-button';
import type { Page } from '../../src/ui/page';
import { addRow, bindParams } from '../../src/ui/panel';

export const page: Page = {
  start(context) {
    const { store, stage, panels } = context;
    const panel = panels.add({ title: 'Beacons', order: 75, opensIn: 'watch' });
    bindParams(panel, store, ['beacons.fuel', 'beacons.burnt']);
    addRow(panel, 'calls', commandButton(context, 'beacons.douse'));

    const material = new MeshStandardMaterial({ color: 0xff00ff, roughness: 0.6 });
    const towers = Object.assign(new InstancedMesh(new BoxGeometry(6, 6, 6), material, 50), { frustumCulled: false });
    stage.scene.add(towers);

    function showTowers({ level: { terrain, beacons } }) {
      towers.count = beacons.list.length;
      beacons.list.forEach(({ x, z }, index) =>
        towers.setMatrixAt(index, new Matrix4().makeTranslation(x, groundAt(terrain, { x, z }) + 3, z)),
      );
      towers.instanceMatrix.needsUpdate = true;
    }
    return { views: [showTowers] };
  },
};
