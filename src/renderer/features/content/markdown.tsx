import type { Element, ElementContent } from "hast";
import { memo, useMemo, type ComponentProps, type MouseEvent } from "react";
import ReactMarkdown, { defaultUrlTransform, type Components, type Options } from "react-markdown";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { dollarMath } from "../../../shared/markdown/dollar-math";
import { withDollarDelimiters } from "../../../shared/markdown/math-delimiters";
import { windowCall } from "../../state/bridge";
import { reportFailure } from "../../state/status-store";
import { CopyButton } from "./copy-button";
import { contentText } from "./text";
import { useRehypePlugins } from "./use-rehype-plugins";

const isInlineImage = (url: string) => url.startsWith("data:image/");

const textIn = (node: ElementContent): string =>
  node.type === "element" ? node.children.map(textIn).join("") : node.type === "text" ? node.value : "";

function Link({ href = "", children }: ComponentProps<"a">) {
  if (!/^https?:/i.test(href)) return <span>{children}</span>;
  const open = (event: MouseEvent) => {
    event.preventDefault();
    reportFailure(windowCall("openLink", href));
  };
  return (
    <a href={href} title={href} onClick={open}>
      {children}
    </a>
  );
}

/** Fetching a remote image would tell its host that the person is reading this, so it becomes a link. */
export function Picture({ src = "", alt = "" }: { src?: string; alt?: string }) {
  return isInlineImage(src) ? <img src={src} alt={alt} /> : <Link href={src}>{contentText.linkedImage(alt)}</Link>;
}

function Code({ node, children }: ComponentProps<"pre"> & { node?: Element }) {
  const code = node?.children[0];
  const classes = code?.type === "element" ? String(code.properties.className ?? "") : "";
  return (
    <div className="code-block">
      <div className="row">
        <span className="grow clip small muted">{/language-([^,]+)/.exec(classes)?.[1]}</span>
        <CopyButton
          label={contentText.copyCode}
          copy={() => windowCall("copy", code ? textIn(code).replace(/\n$/, "") : "")}
        />
      </div>
      <pre tabIndex={0}>{children}</pre>
    </div>
  );
}

const components: Components = {
  a: Link,
  img: Picture,
  pre: Code,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? contentText.done : contentText.toDo} />
  ),
  table: ({ children }) => (
    <div className="table-frame" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

function remarkDollarMath(this: { data(): object }): void {
  const data: { micromarkExtensions?: unknown[] } = this.data();
  (data.micromarkExtensions ??= []).push(dollarMath());
}

const options: Options = {
  components,
  remarkPlugins: [[remarkGfm, { singleTilde: false }], [remarkMath, { singleDollarTextMath: false }], remarkDollarMath],
  urlTransform: (url, key) => (key === "src" && isInlineImage(url) ? url : defaultUrlTransform(url)),
};

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const markdown = useMemo(() => withDollarDelimiters(text), [text]);
  const rehypePlugins = useRehypePlugins(markdown);
  return (
    <div className="prose">
      <ReactMarkdown {...options} rehypePlugins={rehypePlugins}>
        {markdown}
      </ReactMarkdown>
    </div>
  );
});
