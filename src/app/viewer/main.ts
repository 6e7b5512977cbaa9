// The entry of an exported web page. scripts/viewer-bundle.js builds it.
import './viewer.css';
import { MECHANICS } from '../../mechanics';
import { VIEWER_PAGES } from './pages';
import { startViewer } from './start';

startViewer(MECHANICS, VIEWER_PAGES);
