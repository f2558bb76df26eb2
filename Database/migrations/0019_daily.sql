-- Dose schedules, pins, a person's own trackers, reminders, and more of a food's figures.

alter table public.patient_medications
    -- Times of day, such as 08:00. Without any, `times_per_day` doses are due at no set time.
    add column dose_times text[] not null default '{}',
    -- From 1 for Monday to 7 for Sunday. Without any, doses are due every day.
    add column dose_days integer[] not null default '{}',
    -- The day on which the present schedule was set. No earlier dose counts as missed.
    add column schedule_since date;
alter table public.patient_medications add constraint patient_medications_dose_times_check check (
    cardinality(dose_times) <= 24 and array_ndims(dose_times) <= 1 and array_position(dose_times, null) is null
    and dose_times::text ~ '^\{(([01][0-9]|2[0-3]):[0-5][0-9],?)*\}$');
alter table public.patient_medications add constraint patient_medications_dose_days_check check (
    dose_days <@ '{1,2,3,4,5,6,7}' and cardinality(dose_days) <= 7 and array_ndims(dose_days) <= 1);

alter table public.users
    -- Set while dose times stay on the clock of a zone that the person has left.
    add column dose_time_zone text,
    -- Whether they have chosen that. Until they do, Today asks.
    add column keeps_dose_time_zone boolean not null default false;

alter table public.patient_tracker_settings add column pin_order integer, add column remind_at text;
alter table public.patient_tracker_settings add constraint patient_tracker_settings_pin_order_check check (
    pin_order between 0 and 1000);
alter table public.patient_tracker_settings add constraint patient_tracker_settings_remind_at_check check (
    remind_at ~ '^([01][0-9]|2[0-3]):[0-5][0-9]$');

create table public.patient_trackers (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    name text not null check (length(name) between 1 and 60),
    kind text not null check (kind in ('symptom', 'habit', 'amount')),
    unit text check (length(unit) between 1 and 20),
    -- The `field_id` of its entries.
    field_id text not null generated always as ('FIELD_OWN_' || upper(replace(id::text, '-', ''))) stored,
    primary key (patient_id, id)
);

alter table public.food_logs add column saturated_fat numeric(6, 2);
alter table public.food_logs add constraint food_logs_saturated_fat_check check (saturated_fat between 0 and 5000);
-- In milligrams and grams. Each is the sum over the foods that list it.
alter table public.daily_summaries
    add column sodium_consumed numeric(8, 2) not null default 0,
    add column sugar_consumed numeric(8, 2) not null default 0;

-- The words of the unbranded foods, among which a mistyped one is looked for.
create table private.food_words (
    word text collate "C" primary key,
    food_count integer not null
);
create extension if not exists pg_trgm with schema private;

-- Where and when reminders go is an agreement with this server, so it is kept with the account and is not exported.
create table auth.reminder_settings (
    user_id uuid primary key references auth.users on delete cascade,
    by_mail boolean not null default false,
    -- The topic's address and token, encrypted with a key that is not in the database.
    sealed_ntfy text,
    muted_kinds text[] not null default '{}',
    -- Equal times mean no quiet hours.
    quiet_from text not null default '22:00',
    quiet_until text not null default '07:00',
    shows_details boolean not null default false,
    -- Why the last message was refused, in plain words.
    problem text
);

-- A browser gets no more pushes once it is signed out.
create table auth.push_subscriptions (
    session_id uuid primary key references auth.sessions on delete cascade,
    user_id uuid not null references auth.users on delete cascade,
    sealed text not null
);
create index on auth.push_subscriptions (user_id);

-- By a keyed hash of what each was about.
create table private.sent_reminders (
    user_id uuid not null references auth.users on delete cascade,
    subject text not null,
    expires_at timestamptz not null,
    primary key (user_id, subject)
);
