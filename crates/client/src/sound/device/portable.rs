//! Windows and macOS, through cpal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::sound::feed::Feed;

pub(in crate::sound) fn play(feed: &Arc<Feed>) {
    let has_failed = Arc::new(AtomicBool::new(false));
    let Some(_stream) = open(feed, &has_failed) else { return };
    while !feed.is_closed() && !has_failed.load(Ordering::Relaxed) {
        std::thread::park_timeout(Duration::from_millis(200));
    }
}

fn open(feed: &Arc<Feed>, has_failed: &Arc<AtomicBool>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    // Both systems mix in f32, at a rate and with channels of their own choice.
    let config = device.default_output_config().ok()?.config();
    let (rate, channels) = (config.sample_rate, usize::from(config.channels));
    let (source, has_failed) = (Arc::clone(feed), Arc::clone(has_failed));
    let mut frames = Vec::new();
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(samples.len() / channels, [0.0; 2]);
        source.fill(&mut frames);
        samples.fill(0.0);
        for (output, frame) in samples.chunks_exact_mut(channels).zip(&frames) {
            match output {
                [left, right, ..] => [*left, *right] = *frame,
                mono => mono.fill(frame[0].midpoint(frame[1])),
            }
        }
    };
    let fail = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            has_failed.store(true, Ordering::Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, fail, None).ok()?;
    stream.play().ok()?;
    feed.start(rate);
    Some(stream)
}
