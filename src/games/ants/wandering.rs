//! Life outdoors: each ant's step, and the raid, the fights and the food that it leads to.

use super::ant::Warrior;
use super::crowd::Seat;
use super::duel;
use super::events::{Ambush, Duel, FoodDelivered, FoodFound, Moved, PerkWon, Raid, Today};
use super::farm::Farm;
use super::fighter::Perk;
use super::hill::{Cause, HillId};
use super::meadow::{Ground, Walker};
use crate::{Extension, Layer, Pattern, Percent, Position};

/// An ant died, and the last of its hill and role now has its seat.
struct Died;

/// What became of one ant. `?` ends its step when it dies.
type Fate = Result<(), Died>;

impl Farm {
    pub(super) fn wander(&mut self, today: &mut Today<'_, '_>) {
        // Hills move in a fresh order each cycle, so none has a lasting advantage.
        let mut order = self.standing.clone();
        self.dice.shuffle(&mut order);
        for id in order {
            let hill = &self.hills[id.index()];
            self.meadow.warm(hill.foragers.iter().map(|ant| ant.at));
            self.meadow.warm(hill.warriors.iter().map(|ant| ant.at));
            let mut index = 0;
            while index < self.hills[id.index()].foragers.len() {
                index += usize::from(self.step_forager(Seat { hill: id, index }, today).is_ok());
            }
            let mut index = 0;
            while let Some(warrior) = self.hills[id.index()].warriors.get(index) {
                let (mut steps, seat) = (0..warrior.pace().get(), Seat { hill: id, index });
                index +=
                    usize::from(steps.try_for_each(|_| self.step_warrior(seat, today)).is_ok());
            }
        }
    }

    fn step_forager(&mut self, seat: Seat, today: &mut Today<'_, '_>) -> Fate {
        let hill = &mut self.hills[seat.hill.index()];
        let forager = &mut hill.foragers[seat.index];
        let at = if forager.laden {
            self.meadow.homeward(forager.at, hill.site, &mut self.dice)
        } else {
            self.meadow.wander(forager.at, &mut self.dice)
        };
        let ant = forager.id;
        self.meadow.leave(Walker::Forager, seat, forager.at);
        self.meadow.enter(Walker::Forager, seat, at);
        forager.at = at;
        self.steps += 1;
        today.tell(|| Moved { ant, at });

        if let Some(rivals) = self.meadow.rivals(Walker::Warrior, seat.hill, at) {
            for warrior in rivals {
                self.ambush(warrior, seat, at, today)?;
            }
        }

        let hill = &mut self.hills[seat.hill.index()];
        let laden = &mut hill.foragers[seat.index].laden;
        if *laden {
            if at == hill.site {
                *laden = false;
                hill.food.add_one();
                hill.totals.food += 1;
                today.tell(|| FoodDelivered { ant, hill: seat.hill });
            }
        } else if let Ground::Open(food) = self.meadow.ground(at)
            && food.take_one()
        {
            *laden = true;
            today.tell(|| FoodFound { ant, hill: seat.hill, at });
        }
        Ok(())
    }

    fn step_warrior(&mut self, seat: Seat, today: &mut Today<'_, '_>) -> Fate {
        let warrior = &mut self.hills[seat.hill.index()].warriors[seat.index];
        let at = self.meadow.wander(warrior.at, &mut self.dice);
        self.meadow.leave(Walker::Warrior, seat, warrior.at);
        self.meadow.enter(Walker::Warrior, seat, at);
        warrior.at = at;
        self.steps += 1;
        today.tell(|| Moved { ant: warrior.id, at });

        if let Ground::Hill(target) = *self.meadow.ground(at)
            && target != seat.hill
        {
            self.raid(seat, target, today)?;
        }
        // Warriors come first, since they stand between him and their foragers.
        if let Some(rivals) = self.meadow.rivals(Walker::Warrior, seat.hill, at) {
            for rival in rivals {
                self.duel(seat, rival, at, today)?;
            }
        }
        if let Some(rivals) = self.meadow.rivals(Walker::Forager, seat.hill, at) {
            for forager in rivals {
                // The forager's death does not end the warrior's step.
                _ = self.ambush(seat, forager, at, today);
            }
        }
        Ok(())
    }

    /// Gives the fate of the raider.
    fn raid(&mut self, seat: Seat, target: HillId, today: &mut Today<'_, '_>) -> Fate {
        let raider = self.warrior(seat);
        let odds = with_perks(self.rules.raid_odds, |plain| raider.fighter().raid_odds(plain));
        let (warrior, destroyed) = (raider.id, self.dice.chance(odds));
        today.tell(|| Raid { warrior, hill: seat.hill, target, destroyed });
        if !destroyed {
            self.hills[seat.hill.index()].lose(Walker::Warrior, seat.index, &mut self.meadow);
            return Err(Died);
        }
        self.hills[seat.hill.index()].totals.raids += 1;
        self.hills[target.index()].destroy(Cause::Raid, &mut self.meadow, today);
        Ok(())
    }

    /// Gives the fate of the forager.
    fn ambush(&mut self, seat: Seat, prey: Seat, at: Position, today: &mut Today<'_, '_>) -> Fate {
        let hunter = self.warrior(seat);
        let odds = with_perks(self.rules.kill_odds, |plain| hunter.fighter().kill_odds(plain));
        let (warrior, killed) = (hunter.id, self.dice.chance(odds));
        let forager = self.hills[prey.hill.index()].foragers[prey.index].id;
        today.tell(|| Ambush { warrior, hill: seat.hill, forager, rival: prey.hill, at, killed });
        if !killed {
            return Ok(());
        }
        self.hills[prey.hill.index()].lose(Walker::Forager, prey.index, &mut self.meadow);
        self.hills[seat.hill.index()].totals.kills += 1;
        self.reward(seat, today);
        Err(Died)
    }

    /// Gives the fate of the warrior who stepped.
    fn duel(
        &mut self,
        stepper: Seat,
        rival: Seat,
        at: Position,
        today: &mut Today<'_, '_>,
    ) -> Fate {
        let warrior = |seat: Seat| &self.hills[seat.hill.index()].warriors[seat.index];
        let [first, second] = [stepper, rival].map(warrior);
        today.cx.bus().xray(Pattern::Decorator, || {
            format!("warriors {} and {} duel; the first blow:", first.id, second.id)
        });
        let survives = duel::first_wins(
            [first.fighter(), second.fighter()],
            1,
            &mut self.dice,
            today.cx.bus(),
        );
        let (winner, loser) = if survives { (stepper, rival) } else { (rival, stepper) };
        let (won, lost) = (warrior(winner), warrior(loser));
        today.tell(|| Duel {
            winner: won.id,
            hill: winner.hill,
            loser: lost.id,
            rival: loser.hill,
            at,
        });

        for (wearer, other, is_win) in [(won, lost, true), (lost, won, false)] {
            let is_lone_perk = wearer.fighter().below().is_some_and(|core| core.below().is_none());
            if is_lone_perk
                && other.fighter().below().is_none()
                && let Some(score) = self.perks.get_mut(wearer.fighter().name())
            {
                score.tried += 1;
                score.won += u64::from(is_win);
            }
        }
        self.hills[loser.hill.index()].lose(Walker::Warrior, loser.index, &mut self.meadow);
        self.hills[winner.hill.index()].totals.duels += 1;
        self.reward(winner, today);
        if survives { Ok(()) } else { Err(Died) }
    }

    /// Wraps a victorious warrior in one more perk.
    fn reward(&mut self, seat: Seat, today: &mut Today<'_, '_>) {
        let warrior = &mut self.hills[seat.hill.index()].warriors[seat.index];
        warrior.wins += 1;
        if let Some(factory) = today.cx.catalogue::<Perk>().draw(&mut self.dice) {
            warrior.dress(|fighter| factory.make(today.cx.bus(), |perk| perk.wrap(fighter)));
            today.tell(|| PerkWon {
                warrior: warrior.id,
                hill: seat.hill,
                perk: factory.kind().name(),
            });
        }
    }

    fn warrior(&self, seat: Seat) -> &Warrior {
        &self.hills[seat.hill.index()].warriors[seat.index]
    }
}

/// Odds of 0 stay 0, whatever the perks.
fn with_perks(plain: Percent, improve: impl FnOnce(Percent) -> Percent) -> Percent {
    if plain.get() == 0 { plain } else { improve(plain) }
}
