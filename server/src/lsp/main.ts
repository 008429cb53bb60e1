import { createConnection } from 'vscode-languageserver/node';
import { thisMachine } from '../host/machine';
import { nodeDisk } from '../host/node-disk';
import { serve } from './server';

const connection = createConnection();
// Work in the background has no request to fail, and must not end the server.
process.on('unhandledRejection', (error) => connection.console.error(String(error)));
serve(connection, nodeDisk, thisMachine());
