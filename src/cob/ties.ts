// All that this mechanic takes from another that can be removed.
export { horseAsTarget } from '../mounts/model';
