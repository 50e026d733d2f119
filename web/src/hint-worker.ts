// Works out hints away from the page, which so never freezes. It gets a `Setup`, and then saves.

import { Hints, initSync } from "../built/bindings";

export interface Setup {
  engine: ArrayBuffer;
  scene: string;
  goals: string[];
}

let hints: Hints | undefined;

self.onmessage = ({ data }: MessageEvent<Setup | string>) => {
  if (typeof data === "string") {
    self.postMessage(hints?.advise(data));
  } else {
    initSync({ module: data.engine });
    hints = new Hints(data.scene, data.goals);
  }
};
