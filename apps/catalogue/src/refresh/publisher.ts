import { VERSION, type CompiledApi } from '@opgate/contracts';
import { sha256, type Config, type ServiceContext } from '@opgate/platform';
import {
  isIndexStored,
  movePointer,
  publishApi,
  readPublication,
  type Publication,
  type Storage,
} from '@opgate/storage';
import { compileSettingsOf } from '../compile';
import { loadDocument, loadIfChanged, type DocumentVersion } from './load-document';

/** What an index was compiled from. */
export interface Origin {
  /** A hash of the settings that decide what a document compiles to. */
  settings: string;
  /** A hash of the document's location and of the version of Opgate that read it. */
  reader: string;
  document: DocumentVersion;
  checkedAt: number;
}

/** For how many missed polls other settings are respected, before their replicas count as gone. */
const PATIENCE_POLLS = 20;

/** Publishes the document to storage, for every replica of every service. */
export class Publisher {
  private readonly own: Pick<Origin, 'settings' | 'reader'>;
  /** The last version under these settings. Its successor is checked against it, whatever storage loses. */
  private previous: DocumentVersion | undefined;

  constructor(
    private readonly context: ServiceContext,
    private readonly storage: Storage,
  ) {
    this.own = fingerprintsOf(context.config);
  }

  /** An index compiled under other settings may show what these hide. */
  mayServe({ origin }: Publication<Origin>): boolean {
    return origin.settings === this.own.settings;
  }

  /** Publishes this replica's document and settings, whoever published last. */
  async takeOver(): Promise<void> {
    while (!(await this.publish(await readPublication(this.storage))));
  }

  /** During a rolling update, old replicas leave alone what a new one has published. */
  async poll(): Promise<void> {
    const current = await readPublication<Origin>(this.storage);
    const patienceMs = PATIENCE_POLLS * this.context.config.api.refreshSeconds * 1000;
    const isOthers = current && !this.isOwn(current);
    if (isOthers && Date.now() - current.origin.checkedAt < patienceMs) return;
    await this.publish(current);
  }

  /** Puts back what storage has lost, with no need for the document. */
  async restore(api: CompiledApi, origin: Origin): Promise<void> {
    if (await publishApi(this.storage, api, origin, undefined)) {
      this.context.log.warn('storage had lost the index; published it again');
    }
  }

  /** False if another replica published meanwhile. */
  private async publish(current: Publication<Origin> | undefined): Promise<boolean> {
    const { context, storage } = this;
    const own = current && this.isOwn(current) ? current : undefined;
    this.previous = own?.origin.document ?? this.previous;
    const changed =
      own && (await isIndexStored(storage, own.hash))
        ? await loadIfChanged(context, own.origin.document)
        : await loadDocument(context, this.previous);
    const checkedAt = Date.now();
    if (!changed) {
      if (own) await movePointer(storage, own, { ...own, origin: { ...own.origin, checkedAt } });
      return true;
    }
    this.previous = changed.version;
    // Compiling takes a while, in which a poll that found nothing new may have moved the pointer.
    const latest = await readPublication<Origin>(storage);
    if (latest?.hash !== current?.hash) return false;
    return publishApi(
      storage,
      changed.api,
      { ...this.own, document: changed.version, checkedAt },
      latest,
    );
  }

  private isOwn(publication: Publication<Origin>): boolean {
    return this.mayServe(publication) && publication.origin.reader === this.own.reader;
  }
}

function fingerprintsOf(config: Config): Pick<Origin, 'settings' | 'reader'> {
  const { api, ...sections } = compileSettingsOf(config);
  const { document, documentHeaders, refreshSeconds, timeoutSeconds, ...deciding } = api;
  const settings = JSON.stringify({ api: deciding, ...sections });
  return { settings: sha256(settings), reader: sha256(`${VERSION} ${document}`) };
}
