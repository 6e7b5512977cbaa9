import { expose } from 'comlink';
import { JOBS } from '../store/jobs';

expose(JOBS);
