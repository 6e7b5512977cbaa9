// Perlin's value and gradient noise. Neighbouring points share a cell, so its corners are kept until a point leaves it.
import { cellKey, mix, signedShare, STEP_W, STEP_X, STEP_Y, STEP_Z, unitVector4, type Basis } from './octave';

/** These bring each basis to BASIS_DEVIATION. */
const [VALUE_SCALE, GRADIENT_SCALE] = [0.99, 2.07];

const GRADIENTS = Float64Array.from(
  Array.from({ length: 256 }, (_, index) => unitVector4(index)).flat(),
  (value) => value * GRADIENT_SCALE,
);

/** For each of a cell's eight corners, x first: its slopes along x, y and z, and its value at the cell's origin. */
const corners = new Float64Array(32);

const fade = (share: number): number => share * share * share * (share * (share * 6 - 15) + 10);

function cornerKey(key: number, corner: number): number {
  return (key + (corner & 1 ? STEP_X : 0) + (corner & 2 ? STEP_Y : 0) + (corner & 4 ? STEP_Z : 0)) | 0;
}

function loadGradients(key: number, w: number): void {
  const farShare = fade(w);
  const nearShare = 1 - farShare;
  for (let corner = 0; corner < 8; corner++) {
    const own = cornerKey(key, corner);
    const near = (mix(own) >>> 24) << 2;
    const far = (mix((own + STEP_W) | 0) >>> 24) << 2;
    const x = GRADIENTS[near]! * nearShare + GRADIENTS[far]! * farShare;
    const y = GRADIENTS[near + 1]! * nearShare + GRADIENTS[far + 1]! * farShare;
    const z = GRADIENTS[near + 2]! * nearShare + GRADIENTS[far + 2]! * farShare;
    const alongW = GRADIENTS[near + 3]! * w * nearShare + GRADIENTS[far + 3]! * (w - 1) * farShare;
    corners[4 * corner] = x;
    corners[4 * corner + 1] = y;
    corners[4 * corner + 2] = z;
    corners[4 * corner + 3] = alongW - x * (corner & 1) - y * ((corner >> 1) & 1) - z * (corner >> 2);
  }
}

function loadValues(key: number, w: number): void {
  corners.fill(0);
  for (let corner = 0; corner < 8; corner++) {
    const near = signedShare(mix(cornerKey(key, corner)));
    const far = signedShare(mix((cornerKey(key, corner) + STEP_W) | 0));
    corners[4 * corner + 3] = VALUE_SCALE * (near + (far - near) * fade(w));
  }
}

function latticeBasis(load: (key: number, w: number) => void): Basis {
  return ({ transform: m, w, seed }, [xs, ys, zs], count, out) => {
    const cellW = Math.floor(w);
    const c = corners;
    let cellX = NaN;
    let cellY = NaN;
    let cellZ = NaN;
    for (let index = 0; index < count; index++) {
      const px = xs[index]!;
      const py = ys[index]!;
      const pz = zs[index]!;
      const atX = m[0]! * px + m[1]! * py + m[2]! * pz + m[3]!;
      const atY = m[4]! * px + m[5]! * py + m[6]! * pz + m[7]!;
      const atZ = m[8]! * px + m[9]! * py + m[10]! * pz + m[11]!;
      if (Math.floor(atX) !== cellX || Math.floor(atY) !== cellY || Math.floor(atZ) !== cellZ) {
        cellX = Math.floor(atX);
        cellY = Math.floor(atY);
        cellZ = Math.floor(atZ);
        load(cellKey(seed, cellX, cellY, cellZ, cellW), w - cellW);
      }
      const x = atX - cellX;
      const y = atY - cellY;
      const z = atZ - cellZ;
      const n0 = c[0]! * x + c[1]! * y + c[2]! * z + c[3]!;
      const n1 = c[4]! * x + c[5]! * y + c[6]! * z + c[7]!;
      const n2 = c[8]! * x + c[9]! * y + c[10]! * z + c[11]!;
      const n3 = c[12]! * x + c[13]! * y + c[14]! * z + c[15]!;
      const n4 = c[16]! * x + c[17]! * y + c[18]! * z + c[19]!;
      const n5 = c[20]! * x + c[21]! * y + c[22]! * z + c[23]!;
      const n6 = c[24]! * x + c[25]! * y + c[26]! * z + c[27]!;
      const n7 = c[28]! * x + c[29]! * y + c[30]! * z + c[31]!;
      const alongX = fade(x);
      const alongY = fade(y);
      const e0 = n0 + (n1 - n0) * alongX;
      const e2 = n4 + (n5 - n4) * alongX;
      const low = e0 + (n2 + (n3 - n2) * alongX - e0) * alongY;
      const high = e2 + (n6 + (n7 - n6) * alongX - e2) * alongY;
      out[index] = low + (high - low) * fade(z);
    }
  };
}

export const valueNoise = latticeBasis(loadValues);
export const gradientNoise = latticeBasis(loadGradients);
