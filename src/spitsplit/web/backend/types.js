// The shapes of docs/protocol.md, and what a board and the table screen promise each other.

/**
 * @typedef {string} Card A rank from A23456789TJQK and a suit from CDHS.
 * @typedef {"spit" | "speed" | "split"} Game
 * @typedef {{wrap: boolean, same_rank: boolean, handicap?: number}} SpeedRules
 * @typedef {SpeedRules & {layout: "classic" | "four" | "centre", round_end: "slap" | "choose",
 *   stacking: boolean, auto_flip: boolean, max_rounds: number | null,
 *   free_spaces?: boolean}} SpitRules
 * @typedef {{style: "standard" | "original", target: number}} SplitRules
 * @typedef {Record<string, any>} Rules Any game's options.
 */

/**
 * @typedef {object} Config
 * @property {number} protocol
 * @property {string} version
 * @property {"server" | "device"} home Where the game's Python runs.
 * @property {string | null} server On the site, the address of a server for play with friends.
 * @property {import("./device/pyodide.js").Runtime} runtime On the site, Python's files.
 * @property {number} [tempo] On a site built for tests, it multiplies every wait.
 * @property {string} [seed] On a site built for tests, it fixes the deals.
 * @property {string} release On the site, the name of this build.
 * @property {string} licences On the site, the address of its licences.
 * @property {string | null} offline On a server that serves the site too, the site's address.
 * @property {boolean} typed_names On a server, whether strangers see the names that players type.
 * @property {string | null} contact On a server, its operator's email address or web page.
 * @property {number} expire_days On a server, how long an untouched table is kept.
 * @property {string} files Changes whenever one of the page's files does.
 * @property {{code: string, name: string}[]} languages
 * @property {number} name_length
 * @property {Record<Game, {seats: [number, number], defaults: Rules, bots: string[],
 *   handicap_cards: number[]}>} games
 */

/**
 * @typedef {object} Seat
 * @property {"person" | "bot" | "open"} kind
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} adaptive
 * @property {number} wins
 * @property {boolean} rematch
 * @property {boolean} [here]
 */

/**
 * @typedef {{kind: Seat["kind"], seat?: number | null, bot?: string | null}} OfferedSeat
 * @typedef {{game: Game, rules: Rules, relaxed: boolean, seats: OfferedSeat[],
 *   even_out: boolean, lit_cards: boolean}} Offer
 */

/**
 * @typedef {object} Table
 * @property {"table"} type
 * @property {number} protocol
 * @property {string} id
 * @property {string} code
 * @property {string} link
 * @property {Game} game
 * @property {Rules} rules
 * @property {boolean} relaxed
 * @property {boolean} lit_cards
 * @property {boolean} even_out
 * @property {number} next_handicap
 * @property {number} evened_handicap
 * @property {boolean} guide
 * @property {{day: string, practice: boolean} | null} [daily]
 * @property {boolean} listed
 * @property {boolean} [aliases] People go by generated names.
 * @property {string | null} [party]
 * @property {Seat[]} seats
 * @property {number[]} you
 * @property {boolean} host
 * @property {number | null} host_seat
 * @property {number | null} host_ms
 * @property {number} [received] When it came, by `performance.now()`. The table screen adds this.
 * @property {boolean} started
 * @property {boolean} closed
 * @property {boolean} removed
 * @property {Offer | null} offer
 * @property {string | null} match
 * @property {string | null} commitment
 * @property {number} watchers
 * @property {number[]} locks
 * @property {number} lock_reset
 * @property {number} grace
 */

/**
 * @typedef {{seat: number | null, round: number, winners: number[]}} ViewBase
 * @typedef {{up: Card[][], down: number[], spit: number, idle?: number}} SpitSide
 * @typedef {ViewBase & {game: "spit", rules: SpitRules,
 *   phase: "deal" | "spit" | "play" | "take" | "over", sides: SpitSide[], tops: (Card | null)[],
 *   sizes: number[], one_pile: boolean, leader: number | null}} SpitView
 * @typedef {ViewBase & {game: "speed", rules: SpeedRules,
 *   phase: "deal" | "spit" | "play" | "reshuffle" | "over", hand: (Card | null)[], held: number[],
 *   draw: number[], side: number[], tops: (Card | null)[], sizes: number[]}} SpeedView
 * @typedef {{seat: number, taken: Card | null, discarded: Card}} SplitTurn
 * @typedef {ViewBase & {game: "split", rules: SplitRules,
 *   phase: "deal" | "draw" | "discard" | "reshuffle" | "over", turn: number, first: number,
 *   hand: Card[], drawn: Card | null, discards: Card[], pile: number, turns: SplitTurn[],
 *   splitter: number | null, scores: number[]}} SplitView
 * @typedef {SpitView | SpeedView | SplitView} View
 */

/**
 * @typedef {{leader: number | null, taker: number | null, piles: (number | null)[],
 *   taken: number[], owned: number[], given?: number}} SpitRound
 * @typedef {{splitter: number | null, hands: Card[][], totals: number[][], points: number[],
 *   scores: number[]}} SplitRound
 */

/**
 * @typedef {{type: string, seat?: number, card?: Card, pile?: number, stock?: number,
 *   source?: "pile" | "discard", reason?: string, [key: string]: any}} GameEvent
 * @typedef {{type: string, seat: number, card?: Card, pile?: number, stock?: number,
 *   source?: "pile" | "discard", entropy?: string, ask?: boolean}} Command Without its id.
 * @typedef {{id: number, ok: boolean, code?: string, margin?: number, lock?: number}} Answer
 * @typedef {{commitment: string, entropy: (string | null)[], seed: string}} Seeds
 * @typedef {"waiting" | "countdown" | "playing" | "steady" | "taking" | "round_over" | "paused"
 *   | "over"} Status
 */

/**
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {object} MatchResult
 * @property {Outcome[]} outcomes One for each seat. Seats that tie for first place draw.
 * @property {"played" | "resigned" | "away"} ending
 * @property {number[]} stand_ins The seats for which a stand-in made a move.
 */

/**
 * @template [V=View]
 * @template [R=any]
 * @typedef {object} State
 * @property {"state"} [type]
 * @property {Status} status
 * @property {number} seq
 * @property {V[]} views
 * @property {R[]} rounds The table screen fills these in where the message leaves them out.
 * @property {GameEvent[]} [events]
 * @property {Answer} [answer]
 * @property {number} [last_id]
 * @property {{reason: "start" | "blocked" | "agreed" | "timeout" | "resume", ms: number}} [countdown]
 * @property {number[]} [pressed]
 * @property {{seats: number[], ms: number}} [warning]
 * @property {{reason: "asked" | "away" | "asleep" | "storage", claim_ms?: number | null}} [pause]
 * @property {{seats: number[], ms: number}} [pause_offer]
 * @property {number[]} [away]
 * @property {number[]} [ready]
 * @property {number[]} [stand_ins]
 * @property {number[]} [stand_in_moves]
 * @property {number} [take_ms]
 * @property {boolean} [auto_take]
 * @property {number | null} [resigned]
 * @property {boolean} [claimed]
 * @property {MatchResult} [result]
 * @property {Seeds} [seeds]
 */

/**
 * @typedef {{type: "pings", ms: (number | null)[], cap: number}} Pings
 * @typedef {{type: "trouble", code: "storage" | null}} Trouble
 * @typedef {{type: "error", code: string, message: string, id?: number | null}} ErrorMessage
 * @typedef {{type: "emote", seat: number, emote: string}} Emote
 * @typedef {Table | (State & {type: "state"}) | Pings | Trouble | ErrorMessage | Emote} Message
 */

/**
 * @typedef {object} BoardContext
 * @property {Table} table The latest table message.
 * @property {(command: Command) => number | null} send Gives the command's id, or null when cut off.
 * @property {boolean} live False in a replay: no input, guide or sound, and a view for every seat.
 * @property {number} [bottom] In a replay, the seat to draw nearest.
 */

/**
 * @typedef {object} Board
 * @property {(state: State<any>) => void} update
 * @property {(on: boolean) => void} setEnabled While off, it takes no input and drops predictions.
 * @property {() => HTMLElement | null} summary The game's own part of the result screen.
 * @property {() => void} destroy
 */

export {};
