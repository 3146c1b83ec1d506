//! Reads a file again, off the frame's thread, whenever its choices have changed.

use adit_sim::Task;

pub(super) struct Reading<Choices, Outcome> {
    task: Task<Outcome>,
    /// Those of the task that runs, or else of the last one.
    choices: Option<Choices>,
}

impl<Choices, Outcome> Default for Reading<Choices, Outcome> {
    fn default() -> Self {
        Self { task: Task::default(), choices: None }
    }
}

impl<Choices: Clone + PartialEq + Send + 'static, Outcome: Send + 'static> Reading<Choices, Outcome> {
    /// Returns an outcome once, when it is ready. One reading runs at a time: each may take seconds and much memory.
    pub(super) fn poll(
        &mut self,
        choices: &Choices,
        read: impl FnOnce(Choices) -> Outcome + Send + 'static,
    ) -> Option<Outcome> {
        let outcome = self.task.poll();
        if !self.task.is_running() && self.choices.as_ref() != Some(choices) {
            let choices = self.choices.insert(choices.clone()).clone();
            self.task = Task::spawn(move || read(choices));
        }
        outcome
    }

    /// Whether the last outcome was read with these choices.
    pub(super) fn is_current(&self, choices: &Choices) -> bool {
        !self.task.is_running() && self.choices.as_ref() == Some(choices)
    }
}
