/** A shape that ships with Sandtable. It is in metres, faces +z and has its origin on the floor. */
export interface ColouredMesh {
  readonly name: string;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Linear red, green and blue for each vertex. */
  readonly colours: Float32Array;
}
