// All that this mechanic takes from another that can be removed.
export { bodiesOfMount } from '../mounts/model';
