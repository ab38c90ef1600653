import type { Entity } from '../metadata/json-ld.js';
import { element, inline, prose } from './fragments.js';

type Data = Record<string, unknown>;

/** A schema.org property holds one value or a list of them; a bare string stands for a thing's name. */
function things(value: unknown): Data[] {
  return (Array.isArray(value) ? value : [value]).flatMap((item) =>
    typeof item === 'string' ? [{ name: item }] : item && typeof item === 'object' ? [item as Data] : [],
  );
}

function each(value: unknown, write: (thing: Data) => string): string {
  return things(value).map(write).join('');
}

function post(data: Data): string {
  const author = element('strong', inline(things(data.author)[0]?.name));
  return element('p', author) + prose(data.articleBody ?? data.text);
}

function thread(data: Data): string {
  const replies = [data.acceptedAnswer, data.suggestedAnswer, data.comment].map((value) => each(value, post));
  return post(data) + replies.join('');
}

/** The price of a product's first offer, with its currency. */
function priceOf(product: Data): string {
  const [offer] = things(product.offers);
  const terms = offer?.price === undefined && offer?.priceSpecification ? things(offer.priceSpecification)[0] : offer;
  const amount = terms?.price ?? terms?.lowPrice;
  if (typeof amount !== 'string' && typeof amount !== 'number') return '';
  return `${amount} ${typeof terms?.priceCurrency === 'string' ? terms.priceCurrency : ''}`.trim();
}

function product(data: Data): string {
  const rows = each(data.additionalProperty, ({ name, value }) => `<tr><th>${inline(name)}<td>${inline(value)}`);
  return element('p', inline(priceOf(data))) + prose(data.description) + element('table', rows);
}

function steps(value: unknown): string {
  const step = ({ text, name }: Data): string => element('li', inline(text ?? name));
  return element(
    'ol',
    each(value, (data) => (data.itemListElement ? each(data.itemListElement, step) : step(data))),
  );
}

function recipe(data: Data): string {
  const ingredients = each(data.recipeIngredient ?? data.supply, ({ name }) => element('li', inline(name)));
  return prose(data.description) + element('ul', ingredients) + steps(data.recipeInstructions ?? data.step);
}

function listItem(entry: Data): string {
  const item = { ...entry, ...(typeof entry.item === 'string' ? { url: entry.item } : things(entry.item)[0]) };
  const name = inline(item.name ?? item.headline);
  return name && `<li><a href="${inline(item.url)}">${name}</a> ${inline(priceOf(item))}</li>`;
}

const WRITERS: [type: RegExp, write: (data: Data) => string][] = [
  [/^(?:DiscussionForumPosting|SocialMediaPosting)$/, thread],
  [/^QAPage$/, (data) => each(data.mainEntity, thread)],
  [/(?:Article|BlogPosting|Report)$/, (data) => prose(data.articleBody ?? data.text)],
  [/^Product(?:Group)?$/, product],
  [/^(?:Recipe|HowTo)$/, recipe],
  [/^(?:JobPosting|Event|Course)$/, (data) => prose(data.description)],
  [/^FAQPage$/, (data) => each(data.mainEntity, (question) => element('h2', inline(question.name)) + thread(question))],
  [/^ItemList$/, (data) => element('ul', each(data.itemListElement, listItem))],
];

/** The content that a page's JSON-LD holds, as HTML. */
export function structuredDataHtml(entities: readonly Entity[]): string {
  const subjects = entities.filter(({ parent, key }) => !parent || (key === 'mainEntity' && !parent.parent));
  const parts = WRITERS.flatMap(([type, write]) => {
    const subject = subjects.find(({ types }) => types.some((name) => type.test(name)));
    const html = subject ? write(subject.data) : '';
    return html ? [{ html, title: subject?.data.headline ?? subject?.data.name }] : [];
  });
  return element('h1', inline(parts[0]?.title)) + parts.map(({ html }) => html).join('');
}
