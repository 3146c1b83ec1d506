//! What each command does.

use adit_world::CellBox;

use super::history::Direction;
use super::job::Job;
use super::sandbox::Sandbox;
use super::{entities, fumes, queries, structures, works};
use crate::command::{Carry, Command, VoxelEdit};
use crate::systems::riding::{board, get_off, leave};
use crate::systems::{State, player, referee};
use crate::{Airflow, Attempt, Error, Reply, Result};

/// A checked command, sorted by whether it could run on another thread.
pub(crate) enum Plan {
    Job(Job),
    /// It needs the sandbox itself: it asks something, lets time pass, moves the player or is a batch.
    Direct(Action),
}

type Action = Box<dyn FnOnce(&mut Sandbox) -> Result<Reply>>;

fn direct(run: impl FnOnce(&mut Sandbox) -> Result<Reply> + 'static) -> Plan {
    Plan::Direct(Box::new(run))
}

fn with_state(run: impl FnOnce(&mut State) -> Result<Reply> + 'static) -> Plan {
    direct(|sandbox| run(&mut sandbox.state))
}

impl Sandbox {
    pub fn plan(&mut self, command: Command) -> Result<Plan> {
        let blocks = |edit| Plan::Job(Job::Blocks(edit));
        let rows = |rows| Plan::Job(Job::Rows(rows, Reply::Done {}));
        let plan = match command {
            Command::Set(set) => blocks(set.edit()?),
            Command::Fill(fill) => blocks(fill.edit()?),
            Command::Sphere(sphere) => blocks(sphere.edit()?),
            Command::Cylinder(cylinder) => blocks(cylinder.edit()?),
            Command::Flatten(flatten) => blocks(flatten.edit()?),
            Command::Raise(raise) => blocks(raise.edit()?),
            Command::Lower(lower) => blocks(lower.edit()?),
            Command::Smooth(smooth) => blocks(smooth.edit()?),
            Command::Naturalize(naturalize) => blocks(naturalize.edit()?),
            Command::Flood(flood) => blocks(flood.edit()?),
            Command::Plant(plant) => blocks(plant.edit()?),
            Command::Hollow(hollow) => blocks(hollow.edit()?),
            Command::Walls(walls) => blocks(walls.edit()?),
            Command::Place(place) => blocks(place.edit()?),
            Command::Toggle(toggle) => blocks(VoxelEdit::Toggle(toggle.checked()?)),
            Command::Blast(blast) => Plan::Job(Job::Blast(blast)),
            Command::DefineBlock(define) => Plan::Job(Job::Define(define.blocks)),
            Command::Release(release) => Plan::Job(Job::Release(release)),

            Command::CopyBox(copy) => {
                self.collected();
                Plan::Job(Job::Copy(copy))
            }
            Command::Paste(paste) => self.plan_carry(paste.carry(self.clipboard.as_ref())?),
            Command::Move(shift) => self.plan_carry(shift.carry()?),
            Command::Stack(stack) => self.plan_carry(stack.carry()?),
            Command::MirrorBox(mirror) => self.plan_carry(mirror.carry()?),

            Command::Add(add) => {
                let reply = Reply::added(&add.structures);
                Plan::Job(Job::Rows(structures::add(add.structures, self.collected())?, reply))
            }
            Command::Update(update) => rows(structures::update(update.0, self.collected())?),
            Command::Remove(remove) => rows(structures::remove(remove.ids, self.collected())?),
            Command::ToggleDoor(toggle) => rows(structures::toggle_door(toggle, self.collected())?),
            Command::Insert(insert) => rows(entities::insert(&insert, self.collected())?),
            Command::Despawn(despawn) => rows(entities::despawn(&despawn.id, self.collected())?),
            Command::SetSeep(seep) => rows(works::seep(seep, self.collected())?),
            Command::SetCart(cart) => rows(works::cart(cart, self.collected())?),

            Command::Undo(_) => self.plan_revert(Direction::Undo).ok_or(Error::NothingToUndo)?,
            Command::Redo(_) => self.plan_revert(Direction::Redo).ok_or(Error::NothingToRedo)?,
            Command::Batch(batch) => direct(|sandbox| sandbox.atomically(|sandbox| sandbox.batch(batch))),

            Command::Tick(tick) => direct(move |sandbox| sandbox.pass_time(tick.count)),
            Command::Walk(walk) => direct(move |sandbox| sandbox.walk(walk.direction, walk.ticks)),
            Command::Teleport(to) => with_state(move |state| {
                player::get_mut(&mut state.ledger).0.teleport(to.at, to.facing, to.flying)?;
                leave(state);
                Ok(Reply::Done {})
            }),
            Command::Ride(ride) => with_state(|state| {
                match ride.id {
                    Some(cart) => board(state, cart)?,
                    None => get_off(state)?,
                }
                Ok(Reply::Done {})
            }),

            Command::Get(get) => with_state(move |state| queries::block(&state.world, get.at)),
            Command::GetLight(light) => with_state(move |state| queries::light(&state.world, light.at)),
            Command::Count(count) => {
                with_state(move |state| queries::count(&state.world, CellBox::new(count.from, count.to)))
            }
            Command::Raycast(ray) => with_state(move |state| queries::ray(state, &ray)),
            Command::Hash(_) => with_state(|state| Ok(Reply::Hash { hash: queries::hash(state)? })),
            Command::GetPlayer(_) => with_state(|state| Ok(queries::player(state))),
            Command::GetWorks(query) => with_state(move |state| works::report(&query, state)),
            Command::List(list) => with_state(move |state| Ok(queries::list(&state.scene, list.kind))),
            Command::Describe(describe) => {
                with_state(move |state| queries::describe(&state.scene, &describe.id))
            }
            Command::Project(project) => with_state(|state| queries::project(&state.scene, project)),
            Command::GetGas(gas) => with_state(move |state| fumes::reading(state, gas.at)),
            Command::Reentry(limit) => with_state(move |state| fumes::reentry(state, limit.below)),
            Command::SolveAirflow(air) => with_state(move |state| {
                Airflow::solve(&state.scene, &state.world, air.density).map(Reply::Airflow)
            }),

            Command::Challenge(challenge) => direct(|sandbox| sandbox.start_challenge(challenge)),
            Command::GetProgress(_) => with_state(|state| {
                Ok(Reply::Progress { challenge: state.attempt.as_ref().map(Attempt::progress) })
            }),
            Command::EndChallenge(_) => with_state(|state| {
                referee::end(state);
                Ok(Reply::Done {})
            }),
        };
        self.permitted(plan)
    }

    /// The plan that takes back the open step, if there is one.
    pub fn plan_cancel(&mut self) -> Plan {
        self.collected();
        Plan::Job(Job::Cancel(self.history.peek_open().cloned().unwrap_or_default()))
    }

    fn plan_carry(&mut self, carry: Carry) -> Plan {
        if let Some(edit) = carry.as_plain_paste() {
            return Plan::Job(Job::Blocks(edit));
        }
        self.collected();
        Plan::Job(Job::Carry(carry))
    }

    fn plan_revert(&mut self, direction: Direction) -> Option<Plan> {
        self.history.close();
        let step = self.history.peek(direction)?.clone();
        if step.has_rows() {
            self.collected();
        }
        Some(Plan::Job(Job::Revert(direction, step)))
    }

    /// The state, with rows that are up to date, so that what takes an edit of them back is too.
    fn collected(&mut self) -> &State {
        self.state.ledger.collect();
        &self.state
    }
}
