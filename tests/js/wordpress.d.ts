// What site/wordpress/blocks.js uses of the block editor, and what pydwz.php tells it.
interface BlockProps {
  name: string;
  attributes: Record<string, string | undefined>;
  setAttributes(changed: Record<string, string | undefined>): void;
}

declare const wp: {
  blocks: {
    registerBlockType(
      name: string,
      settings: { edit(props: BlockProps): unknown; [setting: string]: unknown },
    ): void;
  };
  blockEditor: { useBlockProps(): object; InspectorControls: unknown };
  components: Record<string, unknown>;
  element: { createElement(type: unknown, props: object | null, ...children: unknown[]): unknown };
  serverSideRender: unknown;
};

declare const pydwzEditor: { german: boolean; pages: string[]; screen: string };
