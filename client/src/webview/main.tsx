import '@vscode/codicons/dist/codicon.css';
import { render } from 'preact';
import { App } from './app';
import './styles/base.css';
import './styles/overview.css';
import './styles/prompt.css';
import './styles/matrix.css';
import './styles/proof.css';

render(<App />, document.body);
