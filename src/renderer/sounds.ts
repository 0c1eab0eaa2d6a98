import type { Cue } from '../core/display/cues.ts';

/** Notes in hertz: a rise for a question, a settling chord for done, a low fall for failure. */
const TUNES: Record<Cue, readonly number[]> = { ask: [659, 988], done: [784, 659, 523], failed: [311, 233] };
const VOLUME = 0.06;
const STEP_SECONDS = 0.09;
const RING_SECONDS = 0.35;

let isPlaying = false;

/** The context is closed afterwards: an open one keeps the audio device awake. */
export function play(cue: Cue): void {
  if (isPlaying) return;
  isPlaying = true;
  const audio = new AudioContext();
  TUNES[cue].forEach((frequency, index) => {
    const start = audio.currentTime + index * STEP_SECONDS;
    const [tone, envelope] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + RING_SECONDS);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
  });
  setTimeout(() => {
    isPlaying = false;
    void audio.close();
  }, 900);
}
