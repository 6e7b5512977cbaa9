// Plain words for the game's commoner types. Each line is a name and the ids that it covers, as regular expressions.

/** A building's line gives the side of its footprint too, in pathing cells. */
type Line = readonly [name: string, ids: string, buildingCells?: number];

export interface StockName {
  readonly name: string;
  readonly buildingCells?: number | undefined;
}

function lookupIn(lines: readonly Line[]): (id: string) => StockName | undefined {
  const patterns = lines.map(([, ids]) => new RegExp(`^(${ids.replaceAll(' ', '|')})$`));
  return (id) => {
    const line = lines[patterns.findIndex((pattern) => pattern.test(id))];
    return line && { name: line[0], buildingCells: line[2] };
  };
}

// prettier-ignore
export const stockDoodadName = lookupIn([
  ['House', 'YS0\\d YS1[01] ASv[0-4] LSeb VSvb', 8], ['Large house', 'YS1[2-5]', 12], ['Cathedral', 'YSc[ar]', 16],
  ['Ruined house', 'YSr[\\da-f] JSr[6c] ASx[0-2] ZSrb LSs[bfi]', 8], ['Tavern', 'YSta LSin', 8], ['Barn', 'LSba', 8],
  ['Granary', 'LSg[rs]', 6], ['Windmill', 'LSw[bm]', 6], ['Hut', 'LZth', 12], ['Crypt', 'NSct', 8],
  ['Ruined tower', 'LSst ZOd[2t] ZOrb', 6], ['Well', 'LSwl YOsw'], ['Fountain', 'YOf[nr] ZOfo LOwf'],
  ['Wall', 'YSw\\d YSl. BSr[vw] LOsw'], ['Fence', 'VO[af][ls] NO[af]l'], ['Pier', 'ASp[rt]'],
  ['Arch', '.Sr[1a] .Sa[12bhrswx] ISs[1r] ZS[bs]1'], ['Column', '[YJ]Sc. [AC]Sbc NObc IOpr ZOrp'],
  ['Obelisk', '.Oob [AC]Obo AOsk NO[bo]k'], ['Statue', 'AO[gk]s DOas IOs[ls] KOst YO[kw]s YOst ZOs[bt]'],
  ['Brazier', '[AL]Obr [LZ]Obz ZOfp'], ['Torch', 'LOt[hz] IOst'], ['Lantern', '[LY]Olp XOcl'],
  ['Fire', 'YOf[123bs] YOtf NOf[gpt]'], ['Smoke', 'LOsm'], ['Banner', 'LOh1 LOo[12] YO[bw]b OOsd'],
  ['Signpost', 'LOsp YObg YOt[as]'], ['Bench', 'DObh YOb[sw] YO[sw]a'], ['Table', 'DOt[bc]'], ['Chair', 'DOcr IOch IOic'],
  ['Bookshelf', 'DOab DOb[kw] DOkb ZOls'], ['Throne', 'BOth YOth ZOrt IZft'], ['Altar', 'OOal ZOba'],
  ['Cart', 'LOc[bh] LOrc LOxx DOm[ce] LOw[br]'], ['Hay', 'LOh[bc] LOrh'], ['Cage', 'LOc[et]'], ['Crates', 'YOec NWfb'],
  ['Weapon rack', 'LOam LOwp'], ['Treasure', 'DOtp'], ['Totem', 'AOnt BO[ct]t'], ['Runes', 'JOgr XOmr KOdr ZZgr'],
  ['Grave', '[LY]Ogr LOpg NOgv NOtb'], ['Bones', '[BN]Obo LOrb LOs[hks] OOsk'], ['Corpse', 'LO[is]c'],
  ['Birds', 'AObd'], ['Bats', 'NObt'], ['Flies', 'LOfl'], ['Fish', '[AZ]Wfs ZWsf COdf'], ['Shells', 'ZOsh'],
  ['Log', '[AC]Ol[ag]'], ['Stump', '[AC]Ohs'], ['Bush', '.Pbs ZPsh'], ['Mushrooms', '.Pms GPsh'], ['Cactus', 'BPca'],
  ['Wheat', 'LPw[bh]'], ['Corn', 'LPcr'], ['Reeds', '[AC]Pct LPrs ZPru'], ['Lily pads', '.Plp LPfp AW(fl|lp)'],
  ['Flowers', 'ZPfw YPf[as] YPpp'], ['Vines', 'ZPvp ZCv\\d'], ['Thorns', 'APtv NPth'], ['Tree', '[BZ]Ptw'],
  ['Rubble', '[AC]Sb[lr] [IN]Srb ORrr ZRb[ds]'], ['Spires', '[BCOZ]Rrs [BZ]Rsp BRrp [DG]Rst'], ['Crystal', 'IRcy'],
  ['Geyser', 'BRgs [IZ]Wbg'], ['Ice', 'IRgc [IN]Ric NW[fi]\\d IWie'], ['Waterfall', '[LI]Ww0'], ['Coral', 'ZWc[al]'],
  ['Boat', 'NWr[dw]'], ['Ship', 'NWs[dp] AZrf'], ['Portal', 'OZsp'], ['Remains', 'AOsr'],
  // The second letter of an id tells its category.
  ['Plant', '[A-Z]P..'], ['Rock', '[A-Z]R..'], ['Structure', '[A-Z]S..'], ['Cliff piece', '[A-Z]C..'],
]);

// prettier-ignore
export const stockUnitName = lookupIn([
  ['Gold mine', '[neu]gol', 16], ['Goblin merchant', 'ngme', 12], ['Goblin laboratory', 'ngad', 12], ['Tavern', 'ntav', 12],
  ['Mercenary camp', 'nmer nmr[\\da-f]', 12], ['Marketplace', 'nmrk', 12], ['Shipyard', '[eou]sh[yp] hshy nshp', 8],
  ['Fountain of health', 'nfoh', 12], ['Fountain of mana', 'nmoo', 12], ['Fountain', 'n[bd]fl nfnp', 12],
  ['Dragon roost', 'ndr[bgkoruz]', 16], ['Way gate', 'nwgt', 8], ['Portal', 'ndk[ew] ndmg', 8],
  ['House', 'ncb[\\da-f] nef[0-7m] nfv[0-4] nvr[0-2]', 6], ['Tent', 'ncnt nct[12] nten ntn[2t] ntt2', 6],
  ['Hut', 'ndch ndh[01] nfh[01] nfr[12] ngnh ngt2 nm[gh][01] nth[01]', 6], ['Fruit stand', 'nfrt', 8],
  ['Town hall', 'htow hkee hcas ogre ostr ofrt unp[l12] nntt', 16], ['Tree of life', 'eto[ael] nct[ael]', 12],
  ['Barracks', '[ho]bar nheb ndh3', 12], ['Altar', '[ho]alt eate uaod nnad', 10], ['Farm', 'hhou npgf', 4],
  ['Tower', 'h[acgw]tw owtw uzg[12] nntg nbt[12] ndgt n[def]t[12] neg[fmt] ntt1 ntx2', 4], ['Burrow', 'otrb ocbw', 6],
  ['Mill', 'hlum ofor', 8], ['Blacksmith', 'hbla', 8], ['Workshop', 'harm', 12], ['Arcane sanctum', 'hars', 12],
  ['Shop', 'hvlt ovln utom eden', 12], ['Ziggurat', 'uzig nnzg', 6], ['Crypt', 'usep', 12], ['Graveyard', 'ugrv', 12],
  ['Moon well', 'emow ncmw', 6], ['Ancient', 'eao[emw] etrp nca[pw]', 10], ['Granary', 'ngni ngwr', 6],
  ["Hunter's hall", 'edob', 8], ['Roost', 'edos hgra nhns', 8], ['Boneyard', 'ubon', 12], ['Temple', 'utod nnsa nshr', 12],
  ['Building', 'haro obea osld otto usap uslh ndh[24] nnsg nmgv nbwd', 10],
  ['Circle of power', 'ncop ncp[23]'], ['Random unit', 'uDNR'], ['Random building', 'bDNR', 12],
  ['Peasant', 'hpea'], ['Footman', 'hfoo'], ['Rifleman', 'hrif'], ['Knight', 'hkni'], ['Priest', 'hmpr'], ['Peon', 'opeo'],
  ['Grunt', 'ogru'], ['Acolyte', 'uaco'], ['Ghoul', 'ugho'], ['Wisp', 'ewsp'], ['Archer', 'earc nhea'], ['Huntress', 'esen'],
  ['Dryad', 'edry'], ['Druid', 'edcm edo[ct]'], ['Treant', 'efon nen[cp]'], ['Hippogryph', 'ehip'], ['Chimaera', 'echm'],
  ['Mountain giant', 'emtg'], ['Glaive thrower', 'ebal'], ['Spirit', 'even'], ['Owl', 'now[l23]'],
  ['Villager', 'nvil nvl[2kw] nvk2'], ['Sheep', 'nsh[aefw]'], ['Pig', 'npig'], ['Chicken', 'nech'], ['Dog', 'ndog'],
  ['Critter', 'nfro necr nrac nder nalb ncrb nskk nhmc nsea npng nsno nvul nrat ndwm'],
  ['Forest troll', 'nft[bkrt] nfs[hp]'], ['Ice troll', 'nit[hprstw]'], ['Dark troll', 'ndt[bhprtw]'],
  ['Gnoll', 'ngn[abosvw]'], ['Ogre', 'nog[lmr] nomg'], ['Golem', 'ngst ngrk n[gs]g[gr] n[aw]rg'], ['Kobold', 'nko[bglt]'],
  ['Murloc', 'nmr[lmr] nmfs nmmu'], ["Mur'gul", 'nmtw nms[cn] nmcf nmrv nmbg'], ['Wizard', 'nwz[dgr] nwiz'],
  ['Bandit', 'nrog nenf nbrg nass nban nbld'], ['Turtle', 'ntr[dghst]'], ['Wolf', 'nwl[dgt] nww[dfg]'],
  ['Sasquatch', 'nsq[aeot]'], ['Furbolg', 'nfr[abegls] nfp[celstu]'], ['Centaur', 'nce[anr] ncim ncks ncnk'],
  ['Dragon', 'nrd[kr] nrwm nad[krw] ngdk ngr[dw] nbz[dkw] nbd[kr] nbwm'], ['Dragonspawn', 'nbd[amosw]'],
  ['Tuskarr', 'ntk[acfhstw]'], ['Quillboar', 'nrz[bgmst] nqbh'], ['Makrura', 'nl[ds]n nlds nlp[dr] nltc nlkl'],
  ['Spider', 'nsp[bdgr] nsgt nssp nsbm'], ['Nerubian', 'nnw[alqrs]'], ['Satyr', 'nsat nst[hlsy]'], ['Harpy', 'nhar nhr[hqrw]'],
  ['Skeleton', 'nsk[aefgmo] nsog uske'], ['Revenant', 'nrv[dfils] n[lst]rv'], ['Elemental', 'nel[be] n[rs]el'],
  ['Stormreaver', 'nsr[ahnw]'], ['Hydra', 'nhy[dh] n[ae]hy'], ['Sea giant', 'nsg[bhn]'], ['Wildkin', 'now[bek]'],
  ['Wendigo', 'nwen nwn[ars]'], ['Draenei', 'ndr[dfhlmnpstw]'], ['Arachnathid', 'nan[bcemow]'], ['Voidwalker', 'nvd[eglw]'],
  ['Bear', 'npl[bg]'], ['Mammoth', 'nmam nmit nmdr'], ['Lizard', 'nltl nthl nstw'], ['Spider crab', 'nsc[23b]'],
]);

// prettier-ignore
export const stockDestructableName = lookupIn([
  ['Bridge', '[LY]T\\d\\d ITi[234b] DTs[123b] LTt[0-5cx] ATt[01] YSd[bc]'], ['Stairs', 'ZTr\\d'], ['Stone ramp', 'LT[rs][1-8]'],
  ['Gate', '[ADILZ]Tg\\d ITx\\d LTe\\d DTc\\d ITtg YTc[ex] ZTs[gx]'], ['Door', 'ZTd\\d'], ['Stone wall', '[ILZ]Tw\\d'],
  ['Pathing blocker', 'YT[afp][bc]'], ['Sight blocker', 'YTlb Ytlc'], ['Platform', 'OTi[ps]'], ['Elevator', 'DTr[fx]'],
  ['Foot switch', 'DTf[px]'], ['Lever', 'DTlv'], ['Barrel', 'LTb[rsx] LTex'], ['Barricade', 'LTba'], ['Crates', 'LTcr'],
  ['Cage', 'LOcg'], ['Egg sack', 'DTes'], ['Igloo', 'ITig'], ['Icy rock', 'ITcr'], ['Throne', 'IOt\\d XOk[12t]'],
  ['Wharf', 'ATwf'], ['Force wall', 'Dof[vw]'], ['Spikes', 'DTsp'], ['Resurrection stone', 'BTr[sx]'],
]);
