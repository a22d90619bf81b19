"""The words of other people's tables, as data.

English, Dutch, German, French, Spanish, Italian, Portuguese, Polish, Danish, Norwegian and Swedish, in that order.
Each is written as `word_key` gives it. Where a table has several headings of one group, the earliest is read.
"""

import re
from functools import lru_cache

from app.domain.names import alphabetical, text_key

_HINT_OR_MARK = re.compile(r"\([^()]*[/,][^()]*\)|\((?:y+|s)\)|[\W_]")


@lru_cache(maxsize=4096)
def word_key(text: str) -> str:
    """The key has no case, accents, spacing, punctuation or a hint in brackets, as in `Date (dd/mm/yy)`."""
    return _HINT_OR_MARK.sub("", alphabetical(text_key(text[:100])))


def words_of(text: str) -> list[str]:
    """Each word comes as its key, also where they are joined as in `whitePieces` or `white_pieces`."""
    return [word_key(word) for word in re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:100]))]


def group(words: str) -> tuple[str, ...]:
    return tuple(words.split())


def compounds(these: tuple[str, ...], those: tuple[str, ...]) -> tuple[str, ...]:
    """Compounds are such as `whiterating`, `ratingwhite` and `ratingdeblancas`."""
    return tuple(each for that in those for this in these for each in (this + that, that + this, f"{that}de{this}"))


WHITE = group("""white wit weiss blancs blanc blancas blanco bianco bianchi brancas branco biale bialy hvid hvit vit""")
BLACK = group("""black zwart schwarz noirs noir negras negro nero neri pretas preto czarne czarny sort svart""")
HOME = group("""home thuis heim domicile local locales casa gospodarze gospodarz hjemme hemma""")
AWAY = group(
    """away visitor uit gast exterieur visiteur visitante visitantes ospite fora goscie gosc ude borte borta"""
)
PLAYER = group(
    """player speler spieler joueur jugador giocatore jogador zawodnik gracz spiller spelare
    participant deelnemer teilnehmer participante partecipante uczestnik deltager deltaker deltagare"""
)
OPPONENT = group(
    """opponent tegenstander gegner adversaire oponente rival adversario avversario przeciwnik modstander motstander
    motstandare"""
)
NAME = group("""name naam nombre nome navn namn""")
FULL_NAME = group(
    """fullname playername membername namevorname vornamename nachnamevorname vornamenachname nomprenom nometprenom
    prenomnom nombreyapellidos apellidosynombre apellidosnombre cognomenome cognomeenome nomecognome nomeecognome
    nomecompleto nombrecompleto imieinazwisko nazwiskoiimie nazwiskoimie imienazwisko spielername spelersnaam
    nominativo"""
)
FIRST_NAME = group(
    """firstname forename givenname first firstnames voornaam roepnaam vorname prenom imie fornavn fornamn
    initials voorletters"""
)
NAME_PARTICLE = group("""tussenvoegsel tussenvoegsels tussenv voorvoegsel""")
LAST_NAME = group(
    """lastname surname familyname last achternaam familienaam nachname familienname nom nomdefamille apellidos apellido
    primerapellido apellido1 cognome sobrenome apelido nazwisko efternavn etternavn efternamn"""
)
CLUB = group("""club team vereniging verein mannschaft equipe equipo circolo squadra clube klub druzyna klubb lag""")
USERNAME = group("""username lichess lichessusername chesscom chesscomusername handle gebruikersnaam benutzername""")
RESULT = group(
    """result score gameresult results res outcome uitslag resultaat ergebnis erg resultat resultats resultado risultato
    esito wynik"""
)
PAIRING = group("""pairing game match partij paring paarung partie begegnung partida partita partia parti""")
WINNER = group("""winner whowon winnername winningplayer winnaar sieger gewinner vainqueur gagnant ganador vincitore
    vencedor zwyciezca vinder vinner vinnare""")
LOSER = group("""loser verliezer verlierer perdant perdedor perdente przegrany taber taper forlorare""")
DRAW = group("""draw drawn remise rem remis unentschieden nulle nul matchnul partienulle egalite tablas empate
    patta pareggio uavgjort oavgjort""")
WON = group("""win won winst gewonnen sieg victoire victoria vittoria vitoria wygrana""")
MANNER_OF_WIN = group(
    """checkmate checkmated mate resignation resign resigned resigns time ontime timeout outoftime flag
    schaakmat opgave schachmatt aufgabe echecetmat jaquemate abandono scaccomatto xequemate"""
)
MANNER_OF_DRAW = group(
    """stalemate repetition threefold threefoldrepetition agreed agreement insufficient insufficientmaterial
    timevsinsufficient 50move"""
)
LOST = group("""loss lost lose verlies verloren niederlage defaite derrota sconfitta przegrana""")
POSTPONED = group(
    """postponed adjourned adj pending uitgesteld afgebroken verlegt verschoben reporte reportee aplazada aplazado
    rinviata adiado adiada przelozona udsat utsatt uppskjuten"""
)
BYE = group("""bye oneven vrij spielfrei freilos exempt exe descansa libre riposo folga pauza oversidder frirond""")
COLOUR = group("""colour color col kleur farbe couleur colore cor kolor farve farge farg""")
RATING = group(
    """rating elo rtg clubrating currentrating currentelo elorating fiderating fideelo rtgfide rtgint rtgi irtg rtgn
    nrtg rtgnat rtng twz dwz eloi eloint elofide rankingfide elon nelo elonat nwz wertung wertungszahl intrating
    natrating"""
)
PERHAPS_RATING = group("""fide ecf knsb uscf acf cfc lask grade pre old rat rate ranking rank classement punktacja""")
"""Such a heading may also mean an id, a place or a year at school: the cells decide."""
DATE = group(
    """date gamedate dateplayed dateofgame matchdate dateofmatch playedon datetime utcdate datum timestamp speeldatum
    spieldatum fecha data dato"""
)
PERHAPS_DATE = group(
    """day when played playedat createdat starttime endtime time dag tag termin jour dia giorno dzien"""
)
ROUND = group("""round rd rnd ronde runde ronda jornada turno rodada runda rundy rond omgang""")
EVENT = group(
    """event eventname tournament tournamentname competition toernooi turnier tournoi torneo torneio turniej
    turnering"""
)
TIME_CONTROL = group("""timecontrol tc speeltempo bedenkzeit cadence cadenza""")
CLASSICAL = group(
    """classical standard classic klassiek klassisch turnierschach normalschach classique clasico clasicas classico
    klasyczne klassisk langsjakk"""
)
RAPID = group(
    """rapid rapidplay rapidschaak schnellschach rapide rapido rapida rapidas semilampo szybkie hurtigskak hurtigsjakk
    snabbschack"""
)
BLITZ = group("""blitz snelschaak blitzschach relampago blyskawiczne lynskak lynsjakk blixt""")
DURATION = group("""duration length duur dauer duree duracion durata duracao""")
BORN = group(
    """born birthyear yearofbirth yob dateofbirth birthdate dob birthday bday birth geboortejaar geboortedatum geboren
    geburtsjahr geburtsdatum jahrgang geburt geb datedenaissance anneedenaissance naissance nele fechadenacimiento
    nacimiento datadinascita annodinascita datadenascimento nascimento dataurodzenia rokurodzenia rokur fodselsar
    fodselsdato fodt fodelsear fodd"""
)
START_NUMBER = group("""start sno startno startnr stnr snr tnr noini seed""")
NUMBER = group("""no nr number num pair pairnum n nummer numero lp id""")
PLACE = group("""rank rk place pos position pl plaats rang platz rg clt puesto posto miejsce plass plac""")
BOARD = group("""board bd bo bord brett br tisch table ech echiquier mesa tablero scacchiera tabuleiro szachownica""")
POINTS = group("""points pts total tot score punten pnt ptn totaal punkte pkt puntos punti pontos punkty poeng poang""")
TOTAL = group(
    """total average totaal gemiddelde gemiddeld aantal gesamt summe anzahl durchschnitt schnitt somme moyenne promedio
    totale razem suma totalt summa"""
)
PEOPLE = group(
    """members players entries leden spelers deelnemers mitglieder spieler teilnehmer membres joueurs adherents socios
    jugadores soci giocatori jogadores zawodnikow medlemmer medlemmar"""
)
FRIENDLY = ("friendly", "casual", "not rated")
"""`FRIENDLY` stand as they are written, not as keys."""
AGE_GROUPS = group(
    """seniors juniors adults youth guests senioren junioren jeugd jugend erwachsene gaste gasten jeunes adultes"""
)
"""`AGE_GROUPS` stand as titles within a list of members."""
TITLES = group("""GM IM FM CM WGM WIM WFM WCM NM AGM AIM AFM ACM""")
"""`TITLES` stand as they are printed."""

MONTHS = tuple(
    map(
        group,
        (
            "january januari januar janner janvier janv enero ene gennaio gen janeiro styczen stycznia sty jan",
            "february februari februar fevrier fevr fev febrero febbraio fevereiro luty lutego lut feb febr",
            "march maart mrt marz maerz mrz mars marzo marco marzec marca marts mar marc",
            "april avril avr abril abr aprile kwiecien kwietnia kwi apr apri",
            "may mei mai mayo maggio mag maio maj maja",
            "june juni juin junio giugno giu junho czerwiec czerwca cze jun",
            "july juli juillet juil julio luglio lug julho lipiec lipca lip jul",
            "august augustus aout agosto ago sierpien sierpnia sie augusti aug augu",
            "september septembre septiembre settembre set setembro wrzesien wrzesnia wrz sep sept",
            "october oktober okt octobre octubre ottobre ott outubro out pazdziernik pazdziernika paz oct octo",
            "november novembre noviembre novembro listopad listopada lis nov nove",
            "december dezember dez decembre diciembre dic dicembre dezembro grudzien grudnia gru desember des dec dece",
        ),
    )
)
WEEKDAYS = group(
    """maandag dinsdag woensdag donderdag vrijdag zaterdag zondag ma di wo do vr za zo
    montag dienstag mittwoch donnerstag freitag samstag sonntag mo mi fr sa so
    lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miercoles jueves viernes sabado domingo
    lunedi martedi mercoledi giovedi venerdi sabato domenica segunda terca quarta quinta sexta
    poniedzialek wtorek sroda czwartek piatek sobota niedziela
    mandag tirsdag tisdag onsdag torsdag fredag lordag sondag"""
)
