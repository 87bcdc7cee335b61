// Pictures into launches, and buffers onto canvases.

/** A launch with a larger one would make a very long link. */
const LONGEST_SIDE = 384;

async function pixelsOf(file: File, width: number, height: number): Promise<string> {
  const bitmap = await createImageBitmap(file);
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("no canvas");
  const scale = Math.max(width / bitmap.width, height / bitmap.height);
  const [across, down] = [bitmap.width * scale, bitmap.height * scale];
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, (width - across) / 2, (height - down) / 2, across, down);
  const colours = context.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 !== 3);
  return btoa(Array.from(colours, (byte) => String.fromCharCode(byte)).join(""));
}

export function pickPicture(width: number, height: number, onPicture: (width: number, pixels?: string) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  const side = (size: number): number => Math.ceil(size * Math.min(1, LONGEST_SIDE / Math.max(width, height))) || 1;
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) onPicture(side(width), await pixelsOf(file, side(width), side(height)).catch(() => undefined));
  });
  input.click();
}

export function paint(canvas: HTMLCanvasElement, width: number, pixels: Uint8Array): void {
  const image = new ImageData(new Uint8ClampedArray(pixels), width);
  Object.assign(canvas, { width, height: image.height }).getContext("2d")?.putImageData(image, 0, 0);
}
