"""The lists on the rules page."""

from django.utils.translation import gettext_lazy as _

from games.engine.cards import Card
from games.engine.succession import Ball, Situation
from games.wording.names import CARD_NAMES

USES = {
    Card.PASSE: _("Kicks off, and keeps an attack going."),
    Card.INTERCEPTION: _("Wins the ball where it lies."),
    Card.DEGAGEMENT: _("Sends the ball from your half into theirs."),
    Card.CONTRE_ATTAQUE: _("Wins the ball and carries it into their half, in one card."),
    Card.TIR_AU_BUT: _("Sets up a goal, but many cards answer it."),
    Card.BOULET_DE_CANON: _("A shot that takes two cards to stop."),
    Card.COUP_DE_CHANCE: _("A shot in attack, and a save in defence."),
    Card.BUT: _("Scores on any shot by your team. You take the pile."),
    Card.ARRET: _("Stops a shot, and clears the ball."),
    Card.SORTIE_DE_BUT: _("Their shot goes wide. Follow it with a Clearance."),
    Card.BUT_REFUSE: _("Cancels their goal. It plays itself from your hand."),
    Card.TOUCHE: _("Wins the ball in your own half."),
    Card.CORNER: _("Wins the ball when they pass in their own half."),
    Card.HORS_JEU: _("Answers a Shot. Follow it with a Free kick."),
    Card.FAUTE: _("You are fouled. Follow it with a Free kick, or with a second Foul."),
    Card.COUP_FRANC: _("Restarts play. After two Fouls it is as strong as a Cannonball."),
    Card.PENALTY: _("After two Fouls, a shot as strong as a Cannonball."),
}

SITUATIONS = {
    Situation.KICK_OFF: _("Kick-off"),
    Situation.PASS: CARD_NAMES[Card.PASSE],
    Situation.INTERCEPTION: CARD_NAMES[Card.INTERCEPTION],
    Situation.THROW_IN: CARD_NAMES[Card.TOUCHE],
    Situation.CLEARANCE: CARD_NAMES[Card.DEGAGEMENT],
    Situation.COUNTER: CARD_NAMES[Card.CONTRE_ATTAQUE],
    Situation.CORNER: CARD_NAMES[Card.CORNER],
    Situation.SHOT: CARD_NAMES[Card.TIR_AU_BUT],
    Situation.LUCKY_SHOT: _("Lucky break in attack"),
    Situation.CANNONBALL: _("Cannonball, or the kick after two Fouls"),
    Situation.HALF_SAVE: _("First Save on a Cannonball"),
    Situation.SAVE: _("Save, or Lucky break in defence"),
    Situation.GOAL_KICK: CARD_NAMES[Card.SORTIE_DE_BUT],
    Situation.OFFSIDE: CARD_NAMES[Card.HORS_JEU],
    Situation.FOUL: CARD_NAMES[Card.FAUTE],
    Situation.DOUBLE_FOUL: _("Two Fouls"),
    Situation.FREE_KICK: _("Free kick after one Foul or an Offside"),
}

BALL = {
    Ball.CENTRE: _("ball at the centre"),
    Ball.UP: _("ball in the rivals' half"),
    Ball.BACK: _("ball in the team's own half"),
}

RULINGS = (
    _("The team that lays a Foul is the one that was fouled, and it takes the kick."),
    _(
        "A Foul, an Offside or a Goal kick is finished from the same hand. The booklet would let a "
        "team-mate do it, but a team that leads could then freeze the match."
    ),
    _("After a Save, the keeper's team attacks; the other may intercept or counter."),
    _("A shot and its Goal may be laid in one turn, except straight from the kick-off."),
    _("Goal disallowed is compulsory, so it plays itself. A pause would show who holds it."),
    _("After an Interception in your own half, it takes two Passes to cross the halfway line."),
    _("A Counter-attack never takes the ball back towards your own goal."),
    _(
        "The booklet's text allows a few moves that its table leaves out, and so do we: a Throw-in "
        "on a Shot, a Cannonball or a Penalty from your own half, a Lucky break on a Corner or a "
        "Free kick, and two Fouls after a Throw-in."
    ),
)

GLOSSARY = (
    (_("Half"), _("The side of the pitch that a team defends, with its goal at the end.")),
    (_("Kick-off"), _("The first kick, from the centre, at the start and after each goal.")),
    (CARD_NAMES[Card.INTERCEPTION], _("Cutting out a pass that was meant for an opponent.")),
    (CARD_NAMES[Card.DEGAGEMENT], _("A long kick that gets the ball away from danger.")),
    (CARD_NAMES[Card.CONTRE_ATTAQUE], _("A quick attack, just after winning the ball.")),
    (CARD_NAMES[Card.TOUCHE], _("Throwing the ball back in after it has crossed a side line.")),
    (
        CARD_NAMES[Card.CORNER],
        _("The attackers' kick, when a defender puts the ball behind the goal line."),
    ),
    (
        CARD_NAMES[Card.SORTIE_DE_BUT],
        _("The defenders' restart, when an attacker misses the goal."),
    ),
    (
        CARD_NAMES[Card.HORS_JEU],
        _("Being beyond all but one opponent when a team-mate passes to you. It is not allowed."),
    ),
    (CARD_NAMES[Card.FAUTE], _("Unfair play, such as a trip, a push or a hand on the ball.")),
    (
        CARD_NAMES[Card.COUP_FRANC],
        _("An unopposed kick after a foul. Only a direct one may go straight into the goal."),
    ),
    (CARD_NAMES[Card.PENALTY], _("A shot from the spot, with only the keeper to beat.")),
)
