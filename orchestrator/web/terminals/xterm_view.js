// The client side of a terminal. routes.py has the server side of the WebSocket, and describes the protocol.
import { FitAddon, Terminal } from "nicegui-xterm";
import { loadResource } from "../../static/utils/resources.js";

const RECONNECT_DELAY_MS = 1000;
const INPUT_CHUNK_BYTES = 65536;
const ACKNOWLEDGEMENT = "ack";
const END_OF_REPLAY = "replayed";
const FONT_FAMILY = "ui-monospace, Menlo, 'Cascadia Mono', 'DejaVu Sans Mono', monospace";
const THEME = {
  background: "#12140f",
  foreground: "#e9e6d8",
  cursor: "#f2c14e",
  selectionBackground: "#f2c14e55",
  brightBlack: "#8d8b7d",
  red: "#f0765c",
  green: "#7ccf8f",
  yellow: "#f2c14e",
  blue: "#7fb2f0",
  magenta: "#d9a0e0",
  cyan: "#72cfc9",
};

export default {
  template: "<div></div>",
  props: { rootPath: String, socketPath: String, resourcePath: String, options: Object },
  emits: ["failure"],

  async mounted() {
    await loadResource(`${this.rootPath}${this.resourcePath}/xterm.css`);
    if (this.isUnmounted) return;
    this.terminal = new Terminal({ theme: THEME, fontFamily: FONT_FAMILY, fontSize: 13, scrollback: 10000 });
    this.fitAddon = new FitAddon();
    this.terminal.loadAddon(this.fitAddon);
    this.terminal.open(this.$el);
    this.terminal.attachCustomKeyEventHandler(this.handleKey);
    this.terminal.onData((data) => this.sendInput(new TextEncoder().encode(data)));
    this.terminal.onBinary((data) => this.sendInput(Uint8Array.from(data, (byte) => byte.charCodeAt(0))));
    this.$el.addEventListener("paste", this.pasteImage, true);
    this.$el.addEventListener("focusin", this.sendSize);
    this.resizeObserver = new ResizeObserver(this.sendSize);
    this.resizeObserver.observe(this.$el);
    this.connect();
    this.terminal.focus();
  },

  unmounted() {
    this.isUnmounted = true;
    this.resizeObserver?.disconnect();
    this.socket?.close();
    this.terminal?.dispose();
  },

  methods: {
    connect() {
      if (this.isUnmounted) return;
      this.isReplaying = true; // The replay must be rendered at the size that it was printed for.
      this.socket = new WebSocket(location.origin.replace("http", "ws") + this.rootPath + this.socketPath);
      this.socket.binaryType = "arraybuffer";
      this.socket.onopen = () => this.terminal.reset();
      this.socket.onclose = () => setTimeout(this.connect, RECONNECT_DELAY_MS);
      this.socket.onmessage = this.handleMessage;
    },

    handleMessage({ data }) {
      if (data === END_OF_REPLAY) {
        this.finishReplay();
      } else if (typeof data === "string") {
        const [rows, columns] = JSON.parse(data);
        this.terminal.resize(columns, rows);
      } else {
        this.terminal.write(new Uint8Array(data), () => this.send(ACKNOWLEDGEMENT));
      }
    },

    finishReplay() {
      this.isReplaying = false;
      this.$el.dataset.ready = "";
      this.sendSize();
    },

    send(message) {
      if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
    },

    sendInput(bytes) {
      for (let offset = 0; offset < bytes.length; offset += INPUT_CHUNK_BYTES) {
        this.send(bytes.subarray(offset, offset + INPUT_CHUNK_BYTES));
      }
    },

    // Make this window the active client, whose size the terminal takes.
    sendSize() {
      const size = this.fitAddon.proposeDimensions();
      if (size?.rows && !this.isReplaying) this.send(JSON.stringify([size.rows, size.cols]));
    },

    // Handle the clipboard shortcuts. Return true if xterm.js should process the event.
    handleKey(event) {
      const controlKey = event.ctrlKey && !event.altKey ? event.key.toLowerCase() : "";
      if (controlKey === "v") return false;
      const isCopy = controlKey === "c" && (event.shiftKey || this.terminal.hasSelection());
      if (!isCopy) return true;
      event.preventDefault();
      if (event.type === "keydown") {
        document.execCommand("copy"); // Unlike navigator.clipboard, this works without TLS.
        if (!event.shiftKey) this.terminal.clearSelection(); // A second Ctrl+C then interrupts the program.
      }
      return false;
    },

    // Upload an image from the clipboard, and paste the path of the saved file.
    async pasteImage(event) {
      const image = [...event.clipboardData.files].find((file) => file.type.startsWith("image/"));
      if (!image) return;
      event.preventDefault();
      event.stopPropagation();
      const response = await fetch(`${this.rootPath}/pastes`, { method: "POST", body: image });
      const body = await response.json();
      if (response.ok) {
        this.terminal.paste(body);
      } else {
        this.$emit("failure", body.detail);
      }
    },
  },
};
