
// Zooms a map by its viewBox. One finger drags or taps, and two pinch.
const MOST_ZOOM = 8;
const TAP = 8; // Pixels that a finger may slip.

class Zoom {
  constructor(map, onTap, onChange) {
    const { x, y, width, height } = map.viewBox.baseVal;
    Object.assign(this, { map, onTap, onChange, whole: { x, y, width, height }, level: 1 });
    this.centre = { x: x + width / 2, y: y + height / 2 };
    this.fingers = new Map();
    map.onpointerdown = (event) => this.press(event);
    map.onpointermove = (event) => this.drag(event);
    map.onpointerup = map.onpointercancel = (event) => this.release(event);
    map.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && this.level === 1) return; // The wheel alone scrolls the page.
      event.preventDefault();
      this.zoomAbout(this.onMap(event), event.deltaY < 0 ? 1.25 : 0.8);
    }, { passive: false });
  }

  lookAt(point, level) {
    const { whole, map } = this;
    this.level = Math.min(Math.max(level, 1), MOST_ZOOM);
    const [width, height] = [whole.width / this.level, whole.height / this.level];
    const x = Math.min(Math.max(point.x - width / 2, whole.x), whole.x + whole.width - width);
    const y = Math.min(Math.max(point.y - height / 2, whole.y), whole.y + whole.height - height);
    this.centre = { x: x + width / 2, y: y + height / 2 };
    map.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    map.style.setProperty("--shrink", this.level ** -0.8);
    map.classList.toggle("zoomed", this.level > 1);
    this.onChange();
  }

  zoomAbout({ x, y }, factor) {
    const change = Math.min(Math.max(this.level * factor, 1), MOST_ZOOM) / this.level;
    const { centre } = this;
    this.lookAt({ x: x + (centre.x - x) / change, y: y + (centre.y - y) / change }, this.level * change);
  }

  // Centres on some shapes at this level, or at a lower one if they would not all show.
  bringIntoView(shapes, level = this.level) {
    if (!shapes.length) return;
    const { x, y, width, height } = boxAround(shapes);
    const fitting = 0.9 * Math.min(this.whole.width / width, this.whole.height / height);
    this.lookAt({ x: x + width / 2, y: y + height / 2 }, Math.min(level, fitting));
  }

  onMap({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.map.getScreenCTM().inverse());
  }

  press(event) {
    if (event.isPrimary) this.fingers.clear();
    this.tap = this.fingers.size ? null : { start: event, target: event.target };
    this.fingers.set(event.pointerId, event);
    this.map.setPointerCapture(event.pointerId);
  }

  drag(event) {
    const before = this.fingers.get(event.pointerId);
    if (!before || (this.tap && distance(event, this.tap.start) < TAP)) return;
    this.tap = null;
    const other = [...this.fingers.values()].find((finger) => finger !== before);
    this.fingers.set(event.pointerId, event);
    if (other) {
      this.zoomAbout(this.onMap(other), distance(event, other) / (distance(before, other) || 1));
    } else {
      const [from, to, { centre }] = [this.onMap(before), this.onMap(event), this];
      this.lookAt({ x: centre.x + from.x - to.x, y: centre.y + from.y - to.y }, this.level);
    }
  }

  release(event) {
    this.fingers.delete(event.pointerId);
    if (this.tap && event.type === "pointerup") this.onTap(this.tap.target);
    this.tap = null;
  }
}

function distance(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
}

function boxAround(shapes) {
  const boxes = shapes.map((shape) => shape.getBBox());
  const [x, y] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  return { x, y, width, height };
}
