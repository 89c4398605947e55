// Every sound, made from oscillators and noise. It needs no page, so it plays into any audio context.

const ATTACK_S = 0.004;
const FAINT = 0.001; // an exponential ramp cannot reach zero
const CEILING = 0.95;

const between = (light, heavy, weight) => light + (heavy - light) * weight;

// A part of a sound starts `at` seconds in, swells to `level` in `rise`, glides `from` one pitch `to` another, and dies away.
const tone = (type, from, to, lasts, level, more) => ({ type, from, to, lasts, level, ...more });
const noise = (filter, from, to, lasts, level, more) => ({ filter, from, to, lasts, level, ...more });
const thump = (pitch, lasts, level, more) => tone("sine", pitch, pitch / 3, lasts, level, more);
const metal = (pitch, lasts, level, at = 0) =>
  [1, 2.01, 2.76, 5.4].map((overtone, n) => tone("sine", pitch * overtone, pitch * overtone, lasts / (1 + n / 2), level / (1 + n), { at }));
const notes = (type, pitches, apart, lasts, level) => pitches.map((pitch, n) => tone(type, pitch, pitch, lasts, level, { at: n * apart }));

// Each takes a weight, from 0 for a jab to 1 for the heaviest blow.
export const SOUNDS = {
  hit: (weight) => [
    thump(between(260, 130, weight), between(0.14, 0.5, weight), between(0.35, 0.8, weight)),
    tone("triangle", between(520, 240, weight), 70, between(0.08, 0.2, weight), 0.3),
    noise("lowpass", between(6500, 3200, weight), 300, between(0.1, 0.34, weight), between(0.4, 0.8, weight)),
  ],
  block: (weight) => [
    noise("bandpass", between(2600, 1500, weight), 900, 0.09, between(0.6, 1, weight)),
    tone("triangle", between(640, 380, weight), between(420, 220, weight), between(0.08, 0.16, weight), between(0.25, 0.5, weight)),
  ],
  whoosh: (weight) => [
    noise("bandpass", between(900, 350, weight), between(2800, 1100, weight), between(0.2, 0.38, weight), between(0.3, 0.9, weight), { rise: 0.08 }),
  ],
  blast: (weight) => [
    tone("sawtooth", between(900, 480, weight), between(160, 60, weight), between(0.4, 0.8, weight), between(0.12, 0.22, weight), { rise: 0.03 }),
    noise("lowpass", between(4200, 2400, weight), 200, between(0.5, 1.1, weight), between(0.35, 0.7, weight), { rise: 0.05 }),
    thump(between(190, 110, weight), 0.5, between(0.2, 0.5, weight)),
  ],
  fall: (weight) => [
    thump(between(150, 90, weight), between(0.25, 0.55, weight), between(0.4, 0.85, weight)),
    noise("lowpass", between(1300, 800, weight), 120, 0.35, between(0.5, 0.9, weight)),
    thump(between(130, 85, weight), 0.2, 0.25, { at: 0.17 }),
  ],
  grab: () => [noise("bandpass", 1800, 700, 0.07, 0.7), noise("bandpass", 1200, 500, 0.12, 0.8, { at: 0.06 }), thump(190, 0.14, 0.3, { at: 0.06 })],
  charge: () => [tone("sawtooth", 90, 520, 0.75, 0.08, { rise: 0.5 }), noise("bandpass", 300, 3600, 0.75, 0.3, { rise: 0.5 })],
  clash: () => [noise("highpass", 5000, 2500, 0.09, 0.3), ...metal(1480, 0.6, 0.2), ...metal(1975, 0.4, 0.1)],
  crash: () => [thump(140, 0.35, 0.6), ...[0, 0.06, 0.15, 0.27].map((at, n) => noise("bandpass", 3200 - 500 * n, 700, 0.2, 0.9 - n / 6, { at }))],
  heal: () => notes("sine", [659, 880, 1109, 1319], 0.08, 0.5, 0.16),
  bell: () => [0, 0.24].flatMap((at) => [...metal(830, 1.5, 0.26, at), noise("highpass", 4000, 4000, 0.03, 0.2, { at })]),
  super: () => [
    ...metal(1760, 0.7, 0.15),
    ...[110, 165, 221].map((pitch) => tone("sawtooth", pitch, pitch * 4, 1, 0.09, { rise: 0.7 })),
    noise("bandpass", 400, 6000, 1, 0.45, { rise: 0.7 }),
    thump(150, 0.7, 0.7, { at: 0.8 }),
    noise("lowpass", 3500, 150, 0.7, 0.5, { at: 0.8 }),
  ],
  ko: () => [
    ...[0, 0.3, 0.6].flatMap((at, n) => [thump(135, 0.9, 0.9 / (1 + 1.5 * n), { at }), noise("lowpass", 4200 / (1 + n), 90, 1.1, 0.8 / (1 + 1.5 * n), { at })]),
    ...metal(196, 2.2, 0.25),
  ],
  win: () => [...notes("square", [392, 523, 659], 0.11, 0.22, 0.07), ...[523, 659, 784, 1047].map((pitch) => tone("triangle", pitch, pitch, 1.2, 0.13, { at: 0.36 }))],
  turn: () => notes("square", [523, 659, 784], 0.09, 0.3, 0.1),
  answer: () => notes("square", [988, 740, 988, 740], 0.09, 0.3, 0.1),
};

/** The compressor turns a pile of sounds down. It lets a sharp attack through, so a curve then rounds off what is too loud. */
function limiter(audio) {
  const compressor = new DynamicsCompressorNode(audio, { threshold: -6, knee: 4, ratio: 16, attack: 0.002, release: 0.15 });
  const curve = Float32Array.from({ length: 257 }, (_, n) => CEILING * Math.tanh(n / 64 - 2));
  const halved = new GainNode(audio, { gain: 0.5 }); // the curve spans twice full scale
  compressor.connect(halved).connect(new WaveShaperNode(audio, { curve })).connect(audio.destination);
  return compressor;
}

/** Gives `(name, weight) => void`, which plays a sound now. */
export function synthesiser(audio) {
  const output = limiter(audio);
  const hiss = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
  hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1), 0);

  function start({ type, filter, from, to, lasts, level, at = 0, rise = ATTACK_S }) {
    const [begins, ends] = [audio.currentTime + at, audio.currentTime + at + lasts];
    const source = filter ? new AudioBufferSourceNode(audio, { buffer: hiss, loop: true }) : new OscillatorNode(audio, { type });
    const pitched = filter ? source.connect(new BiquadFilterNode(audio, { type: filter })) : source;
    const volume = new GainNode(audio, { gain: 0 });
    pitched.frequency.setValueAtTime(from, begins);
    pitched.frequency.exponentialRampToValueAtTime(to, ends);
    volume.gain.setValueAtTime(0, begins);
    volume.gain.linearRampToValueAtTime(level, begins + rise);
    volume.gain.exponentialRampToValueAtTime(FAINT, ends);
    pitched.connect(volume).connect(output);
    source.start(begins);
    source.stop(ends);
  }

  return (name, weight) => SOUNDS[name]?.(Math.min(1, Math.max(0, weight))).forEach(start);
}
