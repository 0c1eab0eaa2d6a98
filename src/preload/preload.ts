import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, ToMain, ToPage } from '../core/bridge.ts';

function sender<Channel extends keyof ToMain>(channel: Channel): (...args: ToMain[Channel]) => void {
  return (...args) => ipcRenderer.send(channel, ...args);
}

/** The IPC event is kept from the page: it would hand over `ipcRenderer` itself. */
function receiver<Channel extends keyof ToPage>(
  channel: Channel,
): (listener: (...args: ToPage[Channel]) => void) => () => void {
  return (listener) => {
    const forward = (_event: unknown, ...args: unknown[]): void => listener(...(args as ToPage[Channel]));
    ipcRenderer.on(channel, forward);
    return () => void ipcRenderer.off(channel, forward);
  };
}

const bridge: Bridge = {
  send: {
    ready: sender('ready'),
    hub: sender('hub'),
    outline: sender('outline'),
    pointer: sender('pointer'),
    handOver: sender('handOver'),
    adopted: sender('adopted'),
    openSettings: sender('openSettings'),
    openLink: sender('openLink'),
    copy: sender('copy'),
  },
  on: {
    hub: receiver('hub'),
    notch: receiver('notch'),
    openSetup: receiver('openSetup'),
    hotkey: receiver('hotkey'),
    adopt: receiver('adopt'),
    leave: receiver('leave'),
    blur: receiver('blur'),
  },
};

contextBridge.exposeInMainWorld('cay', bridge);
