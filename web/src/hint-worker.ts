// Works out hints away from the page, which so never freezes. It gets a `Setup`, and then questions.

import { Hints, initSync } from "../built/bindings";

export interface Setup {
  engine: ArrayBuffer;
  scene: string;
  goals: string[];
}

export interface Question {
  save: string;
  /** The scene whose words the answer is to use. */
  translation: string | undefined;
}

let hints: Hints | undefined;

self.onmessage = ({ data }: MessageEvent<Setup | Question>) => {
  if ("save" in data) {
    self.postMessage(hints?.advise(data.save, data.translation));
  } else {
    initSync({ module: data.engine });
    hints = new Hints(data.scene, data.goals);
  }
};
