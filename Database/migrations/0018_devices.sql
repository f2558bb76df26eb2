-- One person's connection to one outside service. Strava's tokens move here.
create table private.connections (
    patient_id uuid not null references public.users on delete cascade,
    service text not null,
    -- The service's id for the person, or the address of their own site.
    account text not null,
    -- The tokens, encrypted with a key that is not in the database. Null once the service has withdrawn access.
    sealed text,
    connected_at timestamptz not null default private.clock_timestamp(),
    -- When the newest records are next read, and the last day that has been.
    poll_at timestamptz not null default private.now(),
    read_through date,
    -- The day on which the last weeks were read again, for edits and deletions.
    rechecked_on date,
    -- Older records are still to be read from before this day. Null once there are none.
    backfill_before date,
    last_success_at timestamptz,
    -- In plain words. Null once a turn succeeds.
    last_error text,
    primary key (patient_id, service)
);
create index on private.connections (service, account);

insert into private.connections (patient_id, service, account, sealed, connected_at, poll_at, last_success_at, last_error)
select user_id, 'strava', athlete_id, sealed, connected_at, coalesce(list_at, now()), last_success_at, last_error
from public.strava_connections left join private.strava_tokens using (user_id);
drop table private.strava_tokens;
update private.jobs set kind = 'connector', key = 'strava ' || key where kind = 'strava';

-- When a sync source last sent anything new, and the seconds that it has lately let pass between such times.
alter table private.imports add column last_data_at timestamptz, add column usual_gap real not null default 0;
update private.imports set last_data_at = stored_at where is_sync;

-- Where providers have recorded the same thing, the first of these counts.
alter table public.users add column source_order text[] not null default '{}';
alter table public.users add constraint users_source_order_check check (
    cardinality(source_order) <= 50 and array_ndims(source_order) <= 1 and array_position(source_order, null) is null
    and length(source_order::text) <= 5000
);
